const browserTests = '<rootDir>/test/browser/';

// Tests drive the built server in a process of its own, so jest loads only tests and pure modules.
const shared = {
  transform: { '\\.ts$': ['@swc/jest', { swcrc: false, jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }] },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': ['$1.ts', '$1.js'] },
  globalSetup: '<rootDir>/test/support/global-setup.js',
  setupFilesAfterEnv: ['<rootDir>/test/support/seed-properties.ts'],
  roots: ['<rootDir>/test'],
};

export default {
  testTimeout: 120_000,
  maxWorkers: 2,
  projects: [
    { ...shared, displayName: 'server', testMatch: ['**/*.test.ts'], testPathIgnorePatterns: [browserTests] },
    { ...shared, displayName: 'browser', testMatch: [`${browserTests}**/*.test.ts`] },
  ],
};
