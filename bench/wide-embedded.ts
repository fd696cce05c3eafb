// Every route, tool and page on the embedded database.
import { compareSizes } from './wide/compare-sizes.js';

export default () => compareSizes(true);
