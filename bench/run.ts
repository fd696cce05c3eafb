// Runs the named benchmarks, or all of them, and prints their figures as a Markdown table.
const ALL = ['undo', 'ingest', 'reports', 'tracker'];

const names = process.argv.length > 2 ? process.argv.slice(2) : ALL;
console.log('| Measure | Figure | Target |\n| --- | --- | --- |');
for (const name of names) {
  const { default: measure } = await import(`./${name}.js`);
  for (const row of await measure()) console.log(`| ${row.measure} | ${row.figure} | ${row.target ?? ''} |`);
}
