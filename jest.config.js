const suite = (name) => ({
  displayName: name,
  roots: [`<rootDir>/test/${name}`],
  testMatch: ['**/*.test.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  // Inside jest's sandbox, each use of a global is many times slower, unless it is handed to the module.
  sandboxInjectedGlobals: [
    'Array',
    'Boolean',
    'Infinity',
    'JSON',
    'Map',
    'Math',
    'Number',
    'Object',
    'Reflect',
    'Set',
    'String',
    'Symbol',
  ],
  moduleNameMapper: {
    '^(\\.\\.?/.*)\\.js$': '$1',
    '^cdk8s-flow$': '<rootDir>/src/index.ts',
    '^cdk8s-flow/(helm|placement|testing)$': '<rootDir>/src/$1/index.ts',
  },
});

module.exports = {
  testTimeout: 300_000,
  projects: ['unit', 'shared', 'cluster', 'browser', 'package'].map(suite),
};
