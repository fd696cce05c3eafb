#!/usr/bin/env bash
# Installs this tree as a packed tarball, then its last commit from a git URL, and checks that each one serves.
set -euo pipefail
repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
folder=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server" 2>/dev/null; wait; rm -rf "$folder"' EXIT
unset SKIP_INSTALL DATABASE_URL DATA_DIR PUBLIC_URL
export npm_config_audit=false npm_config_fund=false npm_config_loglevel=error npm_config_prefer_offline=true
export ADMIN_EMAIL=admin@example.com ADMIN_PASSWORD="a password for this check"

install_and_serve() {
  npm install --prefix . "$1"
  PORT=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
  export PORT
  LOG_LEVEL=warn node_modules/.bin/tallyback &
  server=$!
  node "$repository/test/operating/check-serving.js"
  kill "$server" && wait "$server" || true
  server=
  echo "The install from $1 works."
}

(cd "$repository" && npm pack --pack-destination "$folder")
mkdir "$folder/site" && cd "$folder/site"
install_and_serve "$folder"/tallyback-*.tgz

# npm builds this one in a clone of its own. The first one's dependencies and database stay, which saves much time.
git init -q --bare -b main "$folder/clone"
git -C "$folder/clone" fetch -q --update-shallow "$repository" HEAD:main
rm -r node_modules/tallyback node_modules/.bin/tallyback node_modules/.package-lock.json package.json package-lock.json
install_and_serve "git+file://$folder/clone"
node_modules/.bin/tallyback backup backup.gz
