import type { FileHandle } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { promisify } from 'node:util';
import { crc32, createGunzip } from 'node:zlib';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { Problem } from '../../platform/http/problem.js';
import { cleanText } from '../../scrubbing/text.js';
import { ImportError } from '../import-error.js';
import { MOST_BYTES, MOST_FILES, tooLarge, type Upload } from './upload.js';

const CHUNK_BYTES = 240 * 1024;
// V8 asks the system for new memory for each string of more than 128 KiB, and a character may take two bytes.
const PIECE_BYTES = 48 * 1024;
const ZIP_MAGIC = 0x504b;
const GZIP_MAGIC = 0x1f8b;

/** Hidden files are not: macOS adds one for each file that it zips. */
export const isTableName = (path: string): boolean => /(^|\/)[^./][^/]*\.(csv|tsv)(\.gz)?$/i.test(path);

/** One text file of an upload. It can be read any number of times. */
export interface PackedFile {
  name: string;
  /** In the bytes that `open` yields. */
  size: number;
  isGzip: boolean;
  open(): AsyncIterable<Buffer>;
}

export const shownName = (name: string): string => cleanText(name, 200);

async function* bytesOf(handle: FileHandle): AsyncGenerator<Buffer> {
  for (let position = 0; ;) {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

/** yauzl leaves the checksum to its caller. */
async function* bytesInZip(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  const chunks: AsyncIterable<Buffer> = await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry);
  let checksum = 0;
  for await (const chunk of chunks) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error('the ZIP is damaged. Download it again.');
}

/** Reads the archive's directory alone. yauzl later fails an entry that is larger than it claims. */
async function filesInZip({ handle }: Upload): Promise<PackedFile[]> {
  const zip = await promisify<number, Options, ZipFile>(yauzl.fromFd)(handle.fd, { autoClose: false });
  const entries: Entry[] = [];
  await new Promise((resolve, reject) => {
    zip.on('entry', (entry: Entry) => entries.push(entry)).on('end', resolve);
    zip.on('error', reject);
    if (zip.entryCount > 10 * MOST_FILES) reject(tooLarge());
  });
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MOST_BYTES) throw tooLarge();
  return entries
    .filter(({ fileName, uncompressedSize }) => isTableName(fileName) && uncompressedSize > 0)
    .map((entry) => ({
      name: shownName(entry.fileName),
      size: entry.uncompressedSize,
      isGzip: /\.gz$/i.test(entry.fileName),
      open: () => bytesInZip(zip, entry),
    }));
}

async function filesIn(upload: Upload): Promise<PackedFile[]> {
  const { handle } = upload;
  const name = shownName(upload.originalname);
  const magic = (await handle.read(Buffer.alloc(2), 0, 2, 0)).buffer.readUInt16BE();
  if (magic !== ZIP_MAGIC) {
    const { size } = await handle.stat();
    return [{ name, size, isGzip: magic === GZIP_MAGIC, open: () => bytesOf(handle) }];
  }
  return filesInZip(upload).catch((error: Error) => {
    if (error instanceof Problem) throw error;
    throw Problem.invalid({ field: 'file', message: `${name} is a damaged ZIP: ${shownName(error.message)}` });
  });
}

/** Refuses uploads past the limits without unpacking anything. */
export async function listFiles(uploads: Upload[]): Promise<PackedFile[]> {
  const files: PackedFile[] = [];
  for (const upload of uploads) files.push(...(await filesIn(upload)));
  if (files.length > MOST_FILES || sizeOf(files) > MOST_BYTES) throw tooLarge();
  return files;
}

export const sizeOf = (files: PackedFile[]): number => files.reduce((sum, { size }) => sum + size, 0);

/** The file's text, piece by piece. `onBytes` hears of each part of `size` that was read. */
export async function* textOf(file: PackedFile, onBytes?: (count: number) => void): AsyncGenerator<string> {
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of file.open()) {
      onBytes?.(chunk.length);
      yield chunk;
    }
  }
  // The loop below hears of a failure, through the last stream.
  const bytes: AsyncIterable<Buffer> = file.isGzip
    ? pipeline(Readable.from(counted()), createGunzip({ chunkSize: CHUNK_BYTES }), () => {})
    : counted();
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let unpacked = 0;
  try {
    for await (const chunk of bytes) {
      // gzip does not say how large its content is.
      if ((unpacked += chunk.length) > MOST_BYTES) throw tooLarge();
      for (let start = 0, end; start < chunk.length; start = end) {
        // Where a piece ends with its line, the next one need not be copied onto the rest of it.
        end = chunk.indexOf('\n', start + PIECE_BYTES) + 1 || chunk.length;
        yield decoder.decode(chunk.subarray(start, end), { stream: true });
      }
    }
    yield decoder.decode();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw new ImportError(`${file.name} cannot be read: ${message}`);
    throw new ImportError(`${file.name} is not text in UTF-8. Save it as "CSV UTF-8".`);
  }
}
