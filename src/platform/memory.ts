import { setFlagsFromString } from 'node:v8';

// Left to itself, V8 lets garbage grow to several times the live heap, and a long import fills all of that.
setFlagsFromString('--heap-growing-percent=40');
