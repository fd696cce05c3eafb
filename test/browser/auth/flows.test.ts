import { runFlows } from '../flows.js';

runFlows('auth');
