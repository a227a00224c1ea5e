#!/bin/sh
# Installed as `umpire`. With sudo it works on the appliance's data, as the appliance's user.
program=/opt/table-umpire/current/bin/umpire
data=/var/lib/table-umpire
if [ "$(id -u)" != 0 ] || [ -n "${UMPIRE_DATA:-}" ]; then
    exec "$program" "$@"
fi
if ! runuser -u umpire -- test -w .; then
    cd "$data/exchange" || exit
    case "$*" in *.*) echo "Any relative file name is taken to be in $PWD." >&2 ;; esac
fi
exec runuser -u umpire -- env HOME="$data" UMPIRE_DATA="$data" "$program" "$@"
