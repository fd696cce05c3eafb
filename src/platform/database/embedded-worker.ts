import { PGlite } from '@electric-sql/pglite';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { once } from 'node:events';
import { existsSync, fsyncSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';

export interface EmbeddedWorkerData {
  folder: string;
  socketPath: string;
}

interface EmscriptenNodeFs {
  stream_ops: { fsync?: (stream: { nfd?: number }) => number };
}

/** PGlite's own file system ignores `fsync`, so a power cut could lose what was acknowledged. */
class DurableFileSystem extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    emscriptenOpts.preRun?.push((module) => {
      (module as unknown as { NODEFS: EmscriptenNodeFs }).NODEFS.stream_ops.fsync = ({ nfd }) => {
        if (nfd !== undefined) fsyncSync(nfd); // Folders have no descriptor here.
        return 0;
      };
    });
    return { emscriptenOpts };
  }
}

const startParams = [
  // `-F` turns fsync off, and the WebAssembly build ignores `fdatasync`, which the log would use by default.
  ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
  ...['-c', 'wal_sync_method=fsync'],
  // Here all of the buffers take memory from the start, and the system caches the files anyway.
  ...['-c', 'shared_buffers=48MB'],
];

const open = (folder: string): Promise<PGlite> => PGlite.create({ fs: new DurableFileSystem(folder), startParams });

/** Built under another name, so that a crash during the first start leaves no half-made database. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await open(draft)).close();
  await rename(draft, folder);
}

const { folder, socketPath } = workerData as EmbeddedWorkerData;
const parent = parentPort as MessagePort;

if (!existsSync(folder)) await create(folder);
const db = await open(folder);
await rm(socketPath, { force: true }).catch(() => {}); // Left by a worker that gave up.
const server = new PGLiteSocketServer({ db, path: socketPath });
await server.start();
parent.postMessage('ready');

await once(parent, 'message');
await server.stop();
await db.close();
parent.postMessage('stopped');
