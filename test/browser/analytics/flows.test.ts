import { runFlows } from '../flows.js';

runFlows('analytics');
