import { runFlows } from '../flows.js';

runFlows('app');
