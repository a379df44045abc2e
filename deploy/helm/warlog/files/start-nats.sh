#!/bin/sh
# Usage: start-nats.sh CONFIG PASSWORDS [ROUTE...]
# Starts NATS with the passwords in the folder PASSWORDS, and with each ROUTE (host:port) as a peer.
set -eu
config=$1 passwords=$2
shift 2

# A new cluster deletes the streams that a lone server brings along, since it never made them.
store=$(sed -n 's/^ *store_dir: "\(.*\)"$/\1/p' "$config")
if [ $# -gt 0 ]; then kind="a cluster"; else kind="a lone server"; fi
[ -s "${store:?$config names no store_dir}/made-by" ] || echo "$kind" >"$store/made-by"
if [ "$(cat "$store/made-by")" != "$kind" ]; then
    echo "$store was made by $(cat "$store/made-by"), and $kind would lose its games." \
        "Go back, make a backup, and restore that on new volumes." >&2
    exit 1
fi

password_of() {
    password=$(tr -d '\r\n' <"$passwords/nats-$1") || exit 1
    if [ ${#password} -lt 16 ] || [ -n "$(printf %s "$password" | LC_ALL=C tr -d 'A-Za-z0-9+/=_.-')" ]; then
        echo "$passwords/nats-$1 must be 16 or more of A-Z, a-z, 0-9 and +/=_.-" >&2
        exit 1
    fi
    printf %s "$password"
}

# NATS parses a variable's value, and without the quotes would take 12ab for a number.
for user in admin orders resolver mods notifier; do
    password=$(password_of "$user")
    export "NATS_PASSWORD_$(echo "$user" | tr '[:lower:]' '[:upper:]')='$password'"
done

if [ $# -gt 0 ]; then
    password=$(password_of routes)
    in_url=$(printf %s "$password" | sed 's|/|%2F|g')
    export NATS_PASSWORD_ROUTES="'$password'"
    NATS_ROUTES="[$(for route; do printf "'tls://routes:%s@%s'," "$in_url" "$route"; done)]"
    export NATS_ROUTES
fi

# Renewed certificates and new permissions arrive as changed files, which a SIGHUP makes NATS read.
watched() {
    cat "$(dirname "$config")/permissions.conf" "$NATS_TLS_DIR"/* 2>/dev/null | cksum
}
seen=$(watched)
while sleep "${NATS_RELOAD_S:-10}" && kill -0 $$ 2>/dev/null; do
    now=$(watched)
    [ "$now" = "$seen" ] || kill -HUP $$
    seen=$now
done &

exec nats-server --config "$config"
