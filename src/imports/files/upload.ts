import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { StorageEngine } from 'multer';
import { Problem } from '../../platform/http/problem.js';

const GIB = 2 ** 30;
/** Both as sent and unpacked. 5,000,000 of Umami's rows take under 2 GiB. */
export const MOST_BYTES = 8 * GIB;
export const MOST_FILES = 100;

export const tooLarge = (): Problem =>
  new Problem(
    'too_large',
    `An import takes up to ${MOST_BYTES / GIB} GiB, unpacked, in up to ${MOST_FILES} files. Export shorter periods.`,
  );

/** An open file, which whoever ends its import closes. */
export interface Upload {
  originalname: string;
  handle: FileHandle;
}

export async function closeUploads(uploads: Upload[]): Promise<void> {
  await Promise.all(uploads.map(({ handle }) => handle.close()));
}

/** An export holds visitors' ids. Its file has no name from the first byte on, so not even a crash leaves it behind. */
async function spool(bytes: AsyncIterable<Buffer>): Promise<FileHandle> {
  const path = join(tmpdir(), `tallyback-import-${randomUUID()}`);
  const handle = await open(path, 'wx+', 0o600);
  try {
    await unlink(path);
    await writeFile(handle, bytes);
    return handle;
  } catch (error) {
    await handle.close();
    throw error;
  }
}

export const NAMELESS_STORAGE: StorageEngine = {
  _handleFile: (_, file, done) => void spool(file.stream).then((handle) => done(null, { handle } as object), done),
  _removeFile: (_, file, done) =>
    void Promise.resolve((file as Partial<Upload>).handle?.close()).then(() => done(null), done),
};
