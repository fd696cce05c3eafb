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

if (isStale('node_modules/.package-lock.json', ['package-lock.json']) && !process.env.SKIP_INSTALL) {
  console.log('Installing dependencies…');
  execSync('npm ci --include=dev --no-audit --no-fund --loglevel=error', { stdio: 'inherit' });
}

const named = process.argv.slice(2).filter((argument) => argument in parts);
for (const name of named.length > 0 ? named : Object.keys(parts)) {
  const { sources, stamp, keep } = parts[name];
  if (!existsSync(sources[0])) continue;
  if (!process.argv.includes('--force') && !isStale(stamp, [...sources, 'package-lock.json'])) continue;
  console.log(`Building the ${name}…`);
  mkdirSync(dirname(stamp), { recursive: true });
  // Entities and migrations are found by pattern, so the output of a deleted source must not linger.
  for (const entry of keep ? readdirSync('dist') : []) {
    if (!keep.includes(entry)) rmSync(join('dist', entry), { recursive: true });
  }
  execSync(`npm run --silent build:${name}`, { stdio: 'inherit' });
  writeFileSync(stamp, '');
}
