// Runs the named parts, or the usual ones, and prints their figures as a Markdown table, with progress on stderr.
import { toMarkdown } from './support/rows.js';
import { SCALE } from './support/sizes.js';

const USUAL = ['ingest', 'close', 'reports', 'year', 'embedded', 'shapes', 'wide', 'wide-embedded', 'undo', 'tracker'];
const ALL = [...USUAL, 'imports', 'umami-history'];

const names = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
const unknown = names.find((name) => !ALL.includes(name));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${ALL.join(', ')}.`);

if (SCALE !== 1) console.log(`At ${SCALE} of the size that the targets are for.\n`);
console.log('| Measure | Figure | Target | |\n| --- | --- | --- | --- |');
for (const name of names) {
  const started = performance.now();
  try {
    const { default: measure } = await import(`./${name}.js`);
    for await (const row of await measure()) console.log(toMarkdown(row));
  } catch (error) {
    console.log(toMarkdown({ measure: name, figure: 'failed, as stderr explains', met: false }));
    console.error(error);
    process.exitCode = 1;
  }
  console.error(`(${name} took ${Math.round((performance.now() - started) / 1000)} s)`);
}
