// Installs and builds whatever is missing or older than its sources, so that a fresh clone needs no other step.
// It may use Node's own modules only: it runs before anything is installed.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const parts = {
  server: { sources: ['src', 'migrations', '.swcrc'], stamp: 'dist/.built', keep: ['public'] },
  tracker: { sources: ['web/tracker', 'src/scrubbing'], stamp: 'dist/public/.tracker-built' },
  app: { sources: ['web/app'], stamp: 'dist/public/.app-built' },
};

function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => lastChange(join(path, name))));
}

function isStale(stamp, sources) {
  return sources.some((source) => lastChange(source) > lastChange(stamp));
}

// npm itself runs this as the `prepare` script: after it installs here, before it packs, and for an install from git.
const { npm_lifecycle_event: event, npm_config_omit: omitted, SKIP_INSTALL, TALLYBACK_INSTALLING } = process.env;
const isHook = event === 'prepare';
const canBuild = existsSync('node_modules/@swc/cli');
if (isHook && (TALLYBACK_INSTALLING || (!canBuild && omitted?.includes('dev')))) process.exit();

const isOutdated = !isHook && isStale('node_modules/.package-lock.json', ['package-lock.json']);
if ((isOutdated || !canBuild) && !SKIP_INSTALL) {
  console.error('Installing dependencies…');
  // An outer `npm install --global` or `npm pack --dry-run` would pass its flag on.
  execSync('npm ci --include=dev --no-global --no-dry-run --no-audit --no-fund --loglevel=error', {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, TALLYBACK_INSTALLING: '1' },
  });
}

const named = process.argv.slice(2).filter((argument) => argument in parts);
for (const name of named.length > 0 ? named : Object.keys(parts)) {
  const { sources, stamp, keep } = parts[name];
  if (!existsSync(sources[0])) continue;
  if (!process.argv.includes('--force') && !isStale(stamp, [...sources, 'package-lock.json'])) continue;
  console.error(`Building the ${name}…`);
  mkdirSync(dirname(stamp), { recursive: true });
  // Entities and migrations are found by pattern, so the output of a deleted source must not linger.
  for (const entry of keep ? readdirSync('dist') : []) {
    if (!keep.includes(entry)) rmSync(join('dist', entry), { recursive: true });
  }
  execSync(`npm run --silent build:${name}`, { stdio: 'inherit' });
  writeFileSync(stamp, '');
}
