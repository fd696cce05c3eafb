export * from './traffic/columns.js';
