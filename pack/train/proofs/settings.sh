#!/bin/sh
# Prints a question, the built-in default and the unit of each PostgreSQL setting,
# from a new server of Debian's that listens only on a socket in a temporary folder.
set -eu
for bin in /usr/lib/postgresql/*/bin; do :; done
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
run() { "$@"; }
if [ "$(id -u)" = 0 ]; then # the server refuses to run as root
	chown postgres "$folder"
	run() { runuser -u postgres -- "$@"; }
fi
run "$bin/initdb" --no-sync -D data >/dev/null
run "$bin/pg_ctl" start -s -D data -l log -o "-h '' -k $folder"
trap 'run "$bin/pg_ctl" stop -s -D data; rm -rf "$folder"' EXIT
run "$bin/psql" -h "$folder" -d postgres -AtX -F "$(printf '\t')" \
	-c "select 'What is the default value of ' || name || '?', boot_val, unit from pg_settings order by name"
