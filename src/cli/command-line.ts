import { parseArgs } from 'node:util';
import { StartupError } from '../platform/startup-error.js';
import { VERSION } from '../platform/version.js';
import type { Command } from './command.js';

// Loaded on demand, so that a backup does not load the whole server.
const COMMANDS = new Map<string, () => Promise<Command>>([
  ['serve', async () => (await import('./serve.command.js')).serve],
  ['backup', async () => (await import('./backup.command.js')).backup],
  ['restore', async () => (await import('./restore.command.js')).restore],
  ['distribute', async () => (await import('./distribute.command.js')).distribute],
  ['import', async () => (await import('./import.command.js')).importHistory],
  ['reset-password', async () => (await import('./reset-password.command.js')).resetPassword],
]);

function usageOf({ name, operands = [], options = {} }: Command): string {
  const flags = Object.entries(options).map(([flag, { type }]) => `[--${flag}${type === 'string' ? ' <value>' : ''}]`);
  return ['tallyback', name, ...operands.map((operand) => `<${operand}>`), ...flags].join(' ');
}

async function help(): Promise<string> {
  const commands = await Promise.all([...COMMANDS.values()].map((load) => load()));
  return [
    ...commands.map((command) => `${usageOf(command)}\n    ${command.summary}`),
    '\nSettings come from the environment: DATABASE_URL or DATA_DIR, PUBLIC_URL, PORT, HOST and others.',
  ].join('\n');
}

function parse(command: Command, args: string[]): Parameters<Command['run']> {
  try {
    const { positionals, values } = parseArgs({ args, options: command.options, allowPositionals: true });
    if (positionals.length !== (command.operands?.length ?? 0)) throw new Error('Wrong number of arguments.');
    return [positionals, values];
  } catch (error) {
    throw new StartupError(`${(error as Error).message}\nUsage: ${usageOf(command)}`);
  }
}

export async function runCommandLine(words: string[]): Promise<void> {
  if (words[0] === 'help' || words.includes('--help') || words.includes('-h')) return console.log(await help());
  if (words[0] === '--version') return console.log(VERSION);

  const [name = 'serve', ...args] = words[0]?.startsWith('-') ? ['serve', ...words] : words;
  const command = await COMMANDS.get(name)?.();
  if (!command) throw new StartupError(`There is no command "${name}".\n\n${await help()}`);
  await command.run(...parse(command, args));
}
