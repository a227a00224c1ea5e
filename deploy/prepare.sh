# shellcheck shell=bash
# Sourced by ./run and ./check: installs missing system libraries, then makes or refreshes .venv.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

fail() {
    echo "umpire: $*" >&2
    exit 1
}

on_pi() {
    grep -qs "Raspberry Pi" /proc/device-tree/model
}

install_system_packages() {
    command -v dpkg-query >/dev/null || return 0
    local wanted=(libgl1 libegl1 libgl1-mesa-dri fonts-wqy-microhei "$@") missing=() package as_root=()
    python3 -c "import ensurepip" 2>/dev/null || wanted+=(python3 python3-venv)
    if on_pi; then wanted+=(python3-picamera2 python3-lgpio libgles2 libmtdev-dev); fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"; } >&2 ||
        fail "could not install ${missing[*]}; install them as root, then try again"
}

# prepare EXTRA: the stamp records what was installed and where, so later runs start at once.
prepare() {
    local extra=$1 stamp state python=python3 options=() pins=()
    stamp=$venv/.ready-${extra:-run}
    state="$root $(cat "$root/pyproject.toml" "$root/deploy/prepare.sh" | cksum)"
    if [[ -x $venv/bin/python && $(cat "$stamp" 2>/dev/null) == "$state" ]]; then return 0; fi
    if [[ $extra == dev ]]; then install_system_packages shellcheck systemd; else install_system_packages; fi
    if on_pi; then
        # picamera2 and lgpio come from apt, and picamera2 works only with apt's own numpy.
        python=/usr/bin/python3
        options=(--system-site-packages)
        pins=("numpy==$($python -c 'import numpy; print(numpy.__version__)')")
    fi
    "$python" -c "import sys; sys.exit(sys.version_info < (3, 11))" || fail "Python 3.11 or newer is needed"
    echo "Setting up $venv" >&2
    "$python" -m venv "${options[@]}" "$venv" >&2 || fail "could not create $venv"
    "$venv/bin/python" -m pip install --quiet --editable "$root${extra:+[$extra]}" "${pins[@]}" >&2 ||
        fail "pip could not install the Python packages; check the network, then try again"
    if [[ $extra == dev ]]; then
        # The camera tests need its signatures alone. Its dependencies build only on a Pi.
        "$venv/bin/python" -m pip install --quiet --no-deps picamera2 >&2 || fail "pip could not install picamera2"
    fi
    echo "$state" >"$stamp"
}
