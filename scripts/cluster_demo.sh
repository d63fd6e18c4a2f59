#!/usr/bin/env bash
# A private PostgreSQL, with a hub, its standby and a dungeon on it. Ctrl-C stops them all.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh
need_postgres
program=${TICKWELL:-$PWD/build/release/bin/tickwell}
home=${TICKWELL_DEMO:-$PWD/build/cluster}
first_port=${1:-7420}

# PostgreSQL refuses to run as root.
as_database_user=()
((EUID != 0)) || as_database_user=(runuser -u postgres --)
postgres_tool() { (cd / && "${as_database_user[@]}" "$(pg_config --bindir)/$1" "${@:2}"); }

# It listens only on a socket in a folder that is closed to others, so it needs neither a port nor a password.
sockets=$(mktemp -d)
data=$home/postgres
mkdir -p "$home"
if ! "${as_database_user[@]}" test -x "$home"; then
    data=$sockets/data
    echo "The user postgres cannot reach $home, so these worlds are not kept for the next time."
fi
mkdir -p "$data"
((EUID != 0)) || chown -R postgres "$sockets" "$data"
if postgres_tool pg_ctl status -D "$data" >/dev/null 2>&1; then
    rm -rf "$sockets"
    echo "This demo is running already." >&2
    exit 2
fi

nodes=()
stop_all() {
    trap '' INT TERM HUP
    # The standby goes first, or it would take over. The others still need the database, for their last checkpoints.
    for ((index = ${#nodes[@]} - 1; index >= 0; --index)); do
        kill "${nodes[index]}" 2>/dev/null || true
        wait "${nodes[index]}" || true
    done
    postgres_tool pg_ctl stop -D "$data" --silent || true
    rm -rf "$sockets"
}
trap stop_all EXIT
trap exit INT TERM HUP

[[ -f $data/PG_VERSION ]] || postgres_tool initdb -D "$data" --username tickwell --auth trust --encoding UTF8 --no-locale >/dev/null
postgres_tool pg_ctl start -D "$data" --silent --log "$data/log" --options "-c listen_addresses= -k $sockets"
database="postgresql:///postgres?host=$sockets&user=tickwell"

# Takes a label, a world and a port.
start_node() {
    local log=$home/$1.log
    : >"$log"
    setsid "$program" serve "packs/network/$2.tick" --db "$database" --world "$2" --port "$3" >>"$log" 2>&1 &
    nodes+=($!)
    until grep -q '#token=' "$log"; do
        kill -0 "${nodes[-1]}" 2>/dev/null || { cat "$log" >&2 && exit 2; }
        sleep 0.1
    done
    printf '%-8s %s  (process %s)\n' "$1" "$(grep -o 'http.*#token=.*' "$log")" "${nodes[-1]}"
}
start_node hub hub "$first_port"
start_node dungeon dungeon $((first_port ? first_port + 1 : 0))
start_node standby hub $((first_port ? first_port + 2 : 0))

cat <<TEXT

Open the hub, and click Travel, or type \`travel pilgrim dungeon\` in its console.
To see the standby take over: kill -9 ${nodes[0]}
To list the worlds: $program worlds --db '$database'
The logs are in $home. Ctrl-C stops everything.
TEXT
wait
