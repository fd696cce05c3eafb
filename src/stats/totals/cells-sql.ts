export * from './measures.js';
export { sqlList, sumsOf } from './packing-sql.js';
