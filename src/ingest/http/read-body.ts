import type { IncomingMessage } from 'node:http';
import { Problem } from '../../platform/http/problem.js';

/** Past the limit it keeps nothing more, and Node discards the rest so that the sender can read the refusal. */
export function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = (): void => {
      request.removeAllListeners('data').removeAllListeners('end');
      reject(new Problem('too_large', `Send at most ${maxBytes} bytes in one request.`));
    };
    if (Number(request.headers['content-length']) > maxBytes) return refuse();

    const chunks: Buffer[] = [];
    let size = 0;
    request
      .on('data', (chunk: Buffer) => ((size += chunk.length) > maxBytes ? refuse() : chunks.push(chunk)))
      .on('end', () => resolve(Buffer.concat(chunks)))
      .on('error', () => reject(Problem.invalid({ field: 'request', message: 'ended before its body did' })));
  });
}
