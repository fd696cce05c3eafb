// Runs the named benchmarks, or the usual ones, and prints their figures as a Markdown table.
// `imports` takes minutes, so it runs only when named.
const USUAL = ['undo', 'ingest', 'reports', 'tracker'];

const names = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
console.log('| Measure | Figure | Target |\n| --- | --- | --- |');
for (const name of names) {
  const { default: measure } = await import(`./${name}.js`);
  for (const row of await measure()) console.log(`| ${row.measure} | ${row.figure} | ${row.target ?? ''} |`);
}
