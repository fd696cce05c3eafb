import { parseArgs } from 'node:util';
import { StartupError } from '../platform/startup-error.js';
import { VERSION } from '../platform/version.js';
import { backup } from './backup.command.js';
import type { Command } from './command.js';
import { resetPassword } from './reset-password.command.js';
import { restore } from './restore.command.js';
import { serve } from './serve.command.js';

const COMMANDS: Command[] = [serve, backup, restore, resetPassword];

function usageOf({ name, operands = [], options = {} }: Command): string {
  const flags = Object.entries(options).map(([flag, { type }]) => `[--${flag}${type === 'string' ? ' <value>' : ''}]`);
  return ['tallyback', name, ...operands.map((operand) => `<${operand}>`), ...flags].join(' ');
}

const help = (): string =>
  [
    ...COMMANDS.map((command) => `${usageOf(command)}\n    ${command.summary}`),
    '\nSettings come from the environment: DATABASE_URL or DATA_DIR, PUBLIC_URL, PORT, HOST and others.',
  ].join('\n');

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
  if (words[0] === 'help' || words.includes('--help') || words.includes('-h')) return console.log(help());
  if (words[0] === '--version') return console.log(VERSION);

  const [name = serve.name, ...args] = words[0]?.startsWith('-') ? [serve.name, ...words] : words;
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (!command) throw new StartupError(`There is no command "${name}".\n\n${help()}`);
  await command.run(...parse(command, args));
}
