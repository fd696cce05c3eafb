import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';

const BUILT_TRACKER = new URL('../public/script.js', import.meta.url);

interface TrackerScript {
  plain: Buffer;
  gzipped: Buffer;
  /** Weak, because it stands for both encodings. */
  etag: string;
}

@Injectable()
export class TrackerScriptService {
  private script?: TrackerScript;

  /** Read on first use, so that commands which serve nothing do not need it built. */
  async get(): Promise<TrackerScript> {
    if (this.script) return this.script;
    const plain = await readFile(BUILT_TRACKER);
    const etag = `W/"${createHash('sha256').update(plain).digest('base64url')}"`;
    return (this.script = { plain, gzipped: gzipSync(plain, { level: 9 }), etag });
  }
}
