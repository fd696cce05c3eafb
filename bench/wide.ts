// Every route, tool and page on PostgreSQL.
import { compareSizes } from './wide/compare-sizes.js';

export default () => compareSizes(false);
