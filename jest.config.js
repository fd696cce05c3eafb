const browserTests = '<rootDir>/test/browser/';

// A second run on another database would learn nothing from these. ONLY_DATABASE_TESTS=1 leaves them out.
const sameOnEveryDatabase = [
  'auth/(client-metadata|command-line|people|route-table)',
  'csv/.*',
  'faults/bad-input',
  'imports/reading',
  'ingest/(client-address|enrichment|queue|traffic)',
  'mcp/(demo|tool-calls|tool-list)',
  'platform/(http|schema)',
  'undo/planner',
  '(scrubbing|sharing|tracker-script|web-app)/.*',
].map((files) => `<rootDir>/test/${files}\\.test\\.ts$`);
const leftOut = [browserTests, ...(process.env.ONLY_DATABASE_TESTS ? sameOnEveryDatabase : [])];

// Tests drive the built server in a process of its own, so jest loads only tests and pure modules.
const shared = {
  transform: { '\\.ts$': ['@swc/jest', { swcrc: false, jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }] },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': ['$1.ts', '$1.js'] },
  globalSetup: '<rootDir>/test/support/global-setup.ts',
  setupFilesAfterEnv: ['<rootDir>/test/support/seed-properties.ts'],
  roots: ['<rootDir>/test'],
};

export default {
  testTimeout: 120_000,
  maxWorkers: 2,
  projects: [
    { ...shared, displayName: 'server', testMatch: ['**/*.test.ts'], testPathIgnorePatterns: leftOut },
    { ...shared, displayName: 'browser', testMatch: [`${browserTests}**/*.test.ts`] },
  ],
};
