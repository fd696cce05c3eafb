#!/usr/bin/env bash
# Installs the last commit in empty folders, as a packed tarball and from a git URL, and checks that each one serves.
set -euo pipefail
repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
folder=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server" 2>/dev/null; wait; rm -rf "$folder"' EXIT
unset SKIP_INSTALL DATABASE_URL DATA_DIR PUBLIC_URL
export npm_config_audit=false npm_config_fund=false npm_config_loglevel=error npm_config_prefer_offline=true

check() {
  mkdir "$folder/$1" && cd "$folder/$1"
  npm install --prefix . "$2"
  PORT=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
  export PORT ADMIN_EMAIL=admin@example.com ADMIN_PASSWORD="a password for this check"
  LOG_LEVEL=warn node_modules/.bin/tallyback &
  server=$!
  node "$repository/test/operating/check-serving.js"
  node_modules/.bin/tallyback backup backup.gz
  kill "$server" && wait "$server" || true
  server=
  echo "The install from $1 works."
}

git init -q "$folder/clone" && cd "$folder/clone"
git fetch -q --update-shallow "$repository" HEAD && git checkout -q -B main FETCH_HEAD
npm pack --pack-destination "$folder"

check tarball "$folder"/tallyback-*.tgz
check git "git+file://$folder/clone"
