#!/usr/bin/env bash
# Runs a command with TEST_DATABASE_URL set. Unless it is set already, this starts a throwaway PostgreSQL for it.
set -euo pipefail
if [ -n "${TEST_DATABASE_URL:-}" ]; then exec "$@"; fi

bin=$(pg_config --bindir)
folder=$(mktemp -d)
port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
password=$(node -p 'crypto.randomUUID()')
echo "$password" >"$folder/password"

as_owner=()
if [ "$(id -u)" = 0 ]; then # PostgreSQL refuses to run as root.
  chown -R postgres "$folder"
  as_owner=(runuser -u postgres --)
fi
postgres_tool() { (cd "$folder" && ${as_owner[@]+"${as_owner[@]}"} "$bin/$1" -D "$folder/data" "${@:2}" >/dev/null); }

trap 'postgres_tool pg_ctl -m immediate stop || true; rm -rf "$folder"' EXIT
postgres_tool initdb -U postgres -E UTF8 -A scram-sha-256 --pwfile "$folder/password"
postgres_tool pg_ctl -w -l "$folder/log" -o "-p $port -k $folder -c listen_addresses=127.0.0.1 -c max_connections=200" start
TEST_DATABASE_URL="postgres://postgres:$password@127.0.0.1:$port/postgres" "$@"
