import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { StartupError } from '../platform/startup-error.js';
import { damaged, type Ending, FORMAT, FORMAT_VERSION, type Header, type TableHeading } from './backup-format.js';

const LONGEST_LINE = 256 * 1024 * 1024;

const ANY_HEADER = z.object({ format: z.literal(FORMAT), formatVersion: z.number(), version: z.string() });
const HEADER = ANY_HEADER.extend({ createdAt: z.iso.datetime(), migrations: z.array(z.string()) });
const MARK = z.union([
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ rows: z.number(), sequences: z.record(z.string(), z.string()) }),
]);

const notABackup = (): StartupError => new StartupError('This is not a file that "tallyback backup" wrote.');

export const fromNewerVersion = ({ version }: Pick<Header, 'version'>): StartupError =>
  new StartupError(`This backup is from a newer Tallyback (written by ${version}). Upgrade to restore it.`);

/** gzip's checksum comes last, so nothing that this gave can be trusted until it has ended. */
export async function* linesOf(input: Readable): AsyncGenerator<string, void> {
  const text = pipeline(input, createGunzip(), () => {}).setEncoding('utf8') as AsyncIterable<string>;
  let unfinished = '';
  try {
    // Not readline, which also breaks lines at characters that JSON leaves as they are.
    for await (const chunk of text) {
      const lines = chunk.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() as string;
      if (unfinished.length > LONGEST_LINE) throw damaged('a line is longer than any row can be');
      yield* lines;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'Z_BUF_ERROR') throw damaged('it is cut off');
    if (message === 'incorrect header check') throw notABackup();
    throw code?.startsWith('Z_') ? damaged(message) : error;
  }
}

function parse<Value>(schema: z.ZodType<Value>, line: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

export function parseHeader(line: string): Header {
  const anyHeader = parse(ANY_HEADER, line);
  if (!anyHeader) throw notABackup();
  if (anyHeader.formatVersion > FORMAT_VERSION) throw fromNewerVersion(anyHeader);
  const header = parse(HEADER, line);
  if (!header) throw damaged('its header is unreadable');
  return header;
}

export function parseMark(line: string): TableHeading | Ending {
  const mark = parse(MARK, line);
  if (!mark) throw damaged('a line is unreadable');
  return mark;
}
