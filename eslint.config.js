import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

// From the bottom up: a folder under src/ may import from the lines above its own, and from nothing else.
const layers = [
  ['scrubbing'],
  ['platform'],
  ['auth', 'tracker-script', 'web-app'],
  ['mcp'],
  ['projects'],
  ['setup-runs', 'day-close'],
  ['rules', 'annotations'],
  ['stats'],
  ['funnels', 'journeys', 'click-problems'],
  ['dashboards', 'ingest'],
  ['setup-transfer', 'imports', 'sharing'],
  ['citus'],
  ['demo', 'backup', 'retention'],
  ['cli'],
];

const oneWayImports = layers.flatMap((layer, height) =>
  layer.map((folder) => {
    const forbidden = layers.slice(height).flat();
    const regex = `^(\\.\\./)+(${forbidden.filter((other) => other !== folder).join('|') || '$^'})/`;
    return {
      files: [`src/${folder}/**`],
      rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message: 'Imports point one way.' }] }] },
    };
  }),
);

export default typescript.config(
  { ignores: ['dist', 'data', '.cache', '**/*.generated.ts'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: 'error', '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    files: ['{src,migrations,web/tracker,web/app/src}/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src/**'],
    ignores: ['src/platform/clock.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: 'Ask the injected Clock.' },
        { selector: 'MemberExpression[object.name="Date"][property.name="now"]', message: 'Ask the injected Clock.' },
      ],
    },
  },
  { files: ['web/app/src/**'], extends: [reactHooks.configs.flat.recommended] },
  ...oneWayImports,
);
