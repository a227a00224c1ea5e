# shellcheck shell=sh
# Sourced by ./run and ./check, once they have set $root to the clone.
# It installs missing system libraries, then makes or refreshes .venv.
# It is POSIX sh, because the bash of macOS is 3.2, where an empty array is an error under `set -u`.

venv=${root:?}/.venv

fail() {
    echo "umpire: $*" >&2
    exit 1
}

on_pi() {
    grep -qs "Raspberry Pi" /proc/device-tree/model
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_system_packages [MORE...]: does nothing on a system without Debian's packages.
install_system_packages() {
    command -v dpkg-query >/dev/null || return 0
    set -- libgl1 libegl1 libgl1-mesa-dri fonts-wqy-microhei libportaudio2 espeak-ng ${1+"$@"}
    python3 -c "import ensurepip" 2>/dev/null || set -- "$@" python3 python3-venv
    if on_pi; then set -- "$@" python3-picamera2 python3-lgpio libgles2 libmtdev-dev; fi
    # This leaves only the missing ones in the arguments.
    for package in "$@"; do
        shift
        case $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) in
        installed*) ;;
        *) set -- ${1+"$@"} "$package" ;;
        esac
    done
    [ $# != 0 ] || return 0
    echo "Installing $*" >&2
    { as_root apt-get update -qq &&
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"; } >&2 ||
        fail "could not install $*; install them as root, then try again"
}

# is_supported PYTHON: the range is that of requires-python in pyproject.toml.
is_supported() {
    "$1" -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))" 2>/dev/null
}

# choose_python PYTHON...: sets $python to the first of them that is supported.
choose_python() {
    for python in "$@"; do
        if is_supported "$python"; then return 0; fi
    done
    found=$("$1" --version 2>/dev/null) || found="not installed"
    fail "it needs Python 3.11 to 3.14, since Kivy has no wheels for a later one, and $1 is $found." \
        "Install one of those versions, then try again."
}

make_venv() {
    set -- "$venv"
    # Making it again over one of another version would keep that one's interpreter.
    [ "$("$venv/bin/python" --version 2>/dev/null)" = "$("$python" --version)" ] || set -- --clear "$@"
    # picamera2 and lgpio come from apt.
    if on_pi; then set -- --system-site-packages "$@"; fi
    "$python" -m venv "$@" >&2 || fail "could not create $venv"
}

# install_python_packages EXTRA
install_python_packages() {
    set -- --editable "$root${1:+[$1]}"
    # picamera2 works only with apt's own numpy.
    if on_pi; then set -- "$@" "numpy==$("$python" -c 'import numpy; print(numpy.__version__)')"; fi
    "$venv/bin/python" -m pip install --quiet --prefer-binary "$@" >&2 ||
        fail "pip could not install the Python packages; check the network, then try again"
}

# prepare EXTRA: the stamp records what was installed and where, so later runs start at once.
prepare() {
    extra=$1
    stamp=$venv/.ready-${extra:-run}
    state="$root $(cat "$root/pyproject.toml" "$root/deploy/prepare.sh" | cksum)"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$state" ]; then return 0; fi
    if [ "$extra" = dev ]; then install_system_packages chromium shellcheck systemd; else install_system_packages; fi
    if on_pi; then
        choose_python /usr/bin/python3
    else
        choose_python python3 python3.14 python3.13 python3.12 python3.11
    fi
    echo "Setting up $venv" >&2
    make_venv
    install_python_packages "$extra"
    if [ "$extra" = dev ]; then
        # The camera tests need its signatures alone. Its dependencies build only on a Pi.
        "$venv/bin/python" -m pip install --quiet --no-deps picamera2 >&2 || fail "pip could not install picamera2"
    fi
    echo "$state" >"$stamp"
}
