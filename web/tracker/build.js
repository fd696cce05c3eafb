import { mkdirSync, writeFileSync } from 'node:fs';
import { minify } from '@swc/core';
import { build } from 'esbuild';
import uglify from 'uglify-js';

const { outputFiles } = await build({
  entryPoints: ['web/tracker/src/main.ts'],
  bundle: true,
  format: 'iife',
  target: 'es2021',
  write: false,
  // Leaves out "use strict", on which nothing depends.
  tsconfigRaw: {},
  // The fields of a series of clicks, which never leave the script.
  mangleProps: /^(clicked|times|hasFailed)$/,
});

// The first minifier is better at inlining, the second at writing what gzip packs well.
const inlined = await minify(outputFiles[0].text, { ecma: 2021, compress: { passes: 3 } });
const { code, error } = uglify.minify(inlined.code, { module: false, compress: { passes: 3, comparisons: false } });
if (error) throw error;

mkdirSync('dist/public', { recursive: true });
writeFileSync('dist/public/script.js', code);
