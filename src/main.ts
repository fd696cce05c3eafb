#!/usr/bin/env node
import { runCommandLine } from './cli/command-line.js';
import { StartupError } from './platform/startup-error.js';
import { tuneForLoading } from './platform/v8-tuning.js';

tuneForLoading();
try {
  await runCommandLine(process.argv.slice(2));
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exit(1);
}
