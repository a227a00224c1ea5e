#!/usr/bin/env bash
# Makes this machine a Table Umpire appliance, upgrades one, or with --uninstall undoes that.
# No way of running it deletes anything in the data folder.
set -euo pipefail
umask 022

deploy=$(cd "$(dirname "$0")" && pwd)
home=/opt/table-umpire
data=/var/lib/table-umpire
unit=table-umpire.service
declare -A files=(
    [$unit]=/etc/systemd/system/$unit
    [power.rules]=/etc/polkit-1/rules.d/50-table-umpire.rules
    [usb-stick.rules]=/etc/udev/rules.d/90-table-umpire.rules
    [umpire.sh]=/usr/local/bin/umpire
)

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

booted() {
    [[ -d /run/systemd/system ]]
}

offered() {
    [[ $(apt-cache policy "$1") == *"Candidate: "[0-9]* ]]
}

install_packages() {
    local packages=(python3 python3-venv python3-numpy libgl1 libegl1 libgles2 libgl1-mesa-dri libgbm1 libdrm2
        fonts-wqy-microhei libportaudio2 espeak-ng libudev1 systemd udev dbus polkitd) package
    apt-get update -qq || fail "apt could not fetch its lists; check the network"
    if offered libmtdev1t64; then packages+=(libmtdev1t64); else packages+=(libmtdev1); fi
    for package in python3-picamera2 python3-lgpio; do
        if offered "$package"; then
            packages+=("$package")
        elif grep -qs "Raspberry Pi" /proc/device-tree/model; then
            fail "apt does not offer $package; use Raspberry Pi OS, which does"
        else
            echo "This is not Raspberry Pi OS, so $package is left out."
        fi
    done
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null ||
        fail "apt could not install ${packages[*]}"
    /usr/bin/python3 -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))" ||
        fail "it needs Python 3.11 to 3.14, as Bookworm and Trixie have, and this is $(/usr/bin/python3 --version)"
}

make_user() {
    local group
    id umpire &>/dev/null ||
        useradd --system --user-group --home-dir "$data" --no-create-home --shell /usr/sbin/nologin umpire
    for group in video render input gpio audio; do
        if getent group "$group" >/dev/null; then usermod --append --groups "$group" umpire; fi
    done
    install -d -o umpire -g umpire "$data" "$data/exchange"
    chown -R umpire:umpire "$data"
}

# It must draw its screens, and still load picamera2 where the system has it.
try_release() (
    cd "$data"
    if /usr/bin/python3 -I -c "import picamera2" 2>/dev/null; then
        "$release/bin/python" -I -c "import cv2, picamera2" || return
    fi
    runuser -u umpire -- env HOME="$data" SDL_VIDEODRIVER=offscreen "$release/bin/python" -I -c \
        "from companion.ui import display; display.prepare(None); import companion.ui.app, companion.cli.main"
)

# Each release is built beside the one in use, so a failed upgrade or a pulled plug leaves that one working.
build_release() {
    local numpy
    install -d "$home"
    release=$(mktemp -d "$home/release-XXXXXX")
    trap 'rm -rf "$release"' EXIT
    chmod 755 "$release"
    # picamera2 works only with the numpy that apt built it for.
    numpy=$(/usr/bin/python3 -I -c "import numpy; print(numpy.__version__)")
    /usr/bin/python3 -m venv --system-site-packages "$release"
    "$release/bin/python" -m pip install --quiet --no-cache-dir --prefer-binary "$deploy/.." "numpy==$numpy" ||
        fail "pip could not install the Python packages, so the app is as it was; check the network"
    # Without Piper or its voice, espeak-ng speaks.
    { "$release/bin/python" -m pip install --quiet --no-cache-dir --prefer-binary "$deploy/..[voice]" "numpy==$numpy" &&
        (cd "$data" && runuser -u umpire -- env HOME="$data" UMPIRE_DATA="$data" "$release/bin/umpire" voice fetch); } ||
        echo "The natural voice could not be fetched, so a plainer one is used. Run this again to get it."
    try_release >/dev/null || fail "the new release does not run, so the app is as it was"
    sync
    trap - EXIT
}

switch_over() {
    local name old
    if booted && [[ -e ${files[$unit]} ]]; then systemctl stop "$unit"; fi
    ln -sfn "$release" "$home/next"
    mv -T "$home/next" "$home/current"
    for name in "${!files[@]}"; do
        install -D -m "$([[ $name == *.sh ]] && echo 755 || echo 644)" "$deploy/$name" "${files[$name]}"
    done
    systemctl --quiet enable "$unit"
    sync
    for old in "$home"/release-*; do
        [[ $old == "$release" ]] || rm -rf "$old"
    done
    if booted; then
        udevadm control --reload || true
        systemctl daemon-reload
        echo "Installed. Table Umpire now starts whenever this machine does. To check it: sudo umpire doctor"
        # Last, because it takes over the console that this may be running on.
        systemctl --no-block start "$unit"
    else
        echo "Installed. Table Umpire will start at the next boot."
    fi
}

uninstall() {
    if [[ -e ${files[$unit]} ]]; then
        if booted; then systemctl stop "$unit"; fi
        systemctl --quiet disable "$unit"
    fi
    rm -rf "$home" "${files[@]}"
    if booted; then
        systemctl daemon-reload
        systemctl --no-block start getty@tty1.service || true
    fi
    echo "Uninstalled. The games and settings stay in $data, with their owner, the user umpire."
}

[[ $* == "" || $* == --uninstall ]] || fail "usage: sudo deploy/install.sh [--uninstall]"
((EUID == 0)) || fail "run it with sudo"
if [[ $* == --uninstall ]]; then
    uninstall
    exit
fi
command -v apt-get >/dev/null || fail "it needs Raspberry Pi OS or Debian"
[[ $(getconf LONG_BIT) == 64 ]] || fail "it needs the 64-bit system"
if booted && systemctl --quiet is-enabled display-manager.service 2>/dev/null; then
    fail "a desktop holds the screen; use the Lite system, or run: sudo systemctl disable display-manager.service"
fi
install_packages
make_user
build_release
switch_over
