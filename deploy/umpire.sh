#!/bin/sh
# Installed as `umpire`. With sudo it works on the appliance's data, as the appliance's user.
program=/opt/table-umpire/current/bin/umpire
data=/var/lib/table-umpire
if [ "$(id -u)" != 0 ] || [ -n "${UMPIRE_DATA:-}" ]; then
    exec "$program" "$@"
fi
runuser -u umpire -- test -w . || cd "$data/exchange" || exit
exec runuser -u umpire -- env HOME="$data" UMPIRE_DATA="$data" "$program" "$@"
