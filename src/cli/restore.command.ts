import { createReadStream } from 'node:fs';
import { restoreBackup } from '../backup/restore-backup.js';
import { readSettings } from '../platform/settings.js';
import { type Command, explainSystemError } from './command.js';

export const restore: Command = {
  name: 'restore',
  summary: 'Loads a backup, or with - standard input, into an empty database of either kind.',
  operands: ['file'],

  async run([file = '']) {
    const settings = readSettings();
    const input = file === '-' ? process.stdin : createReadStream(file);
    const { createdAt } = await restoreBackup(settings, input).catch(explainSystemError('Nothing was restored'));
    console.log(`Restored the backup of ${createdAt}.`);
  },
};
