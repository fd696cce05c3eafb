// A load generator on bare sockets. Each connection waits for its last answer, so every acknowledged event is known.
import { once } from 'node:events';
import { connect } from 'node:net';
import type { Endpoint } from './requests.js';

const CONNECTIONS = 64;

export interface Pace {
  isOver(): boolean;
  /** Without it, a connection sends again as soon as it is answered. */
  requestsPerSecond?: number;
}

function isWhole(answer: string) {
  const bodyAt = answer.indexOf('\r\n\r\n') + 4;
  const length = /content-length: (\d+)/i.exec(answer)?.[1];
  return bodyAt > 3 && (length ? answer.length >= bodyAt + Number(length) : answer.endsWith('\r\n0\r\n\r\n'));
}

/** Sends the requests in turn, from the one numbered `first`. A paced request's latency runs from when it was due. */
export async function drive({ url, requests, acknowledgedBy }: Endpoint, pace: Pace, first = 0) {
  const { hostname: host, port } = new URL(url);
  const buffer = Buffer.alloc(65_536);
  const latencies = [];
  const started = performance.now();
  let [sent, acknowledged] = [0, 0];

  async function keepSending() {
    let answer = '';
    let dueAt;
    function send() {
      if (pace.isOver()) return void socket.end();
      const now = performance.now();
      dueAt = pace.requestsPerSecond ? started + (1000 * sent) / pace.requestsPerSecond : now;
      const request = requests[(first + sent++) % requests.length];
      if (dueAt > now) setTimeout(() => socket.write(request), dueAt - now);
      else socket.write(request);
    }
    function callback(length: number) {
      answer += buffer.latin1Slice(0, length);
      if (!isWhole(answer)) return;
      if (!answer.startsWith('HTTP/1.1 20')) return void socket.destroy(new Error(answer));
      latencies.push(performance.now() - dueAt);
      acknowledged += acknowledgedBy(answer);
      answer = '';
      send();
    }
    const socket = connect({ host, port: Number(port), noDelay: true, onread: { buffer, callback } }, send);
    await once(socket, 'close');
  }

  await Promise.all(Array.from({ length: CONNECTIONS }, keepSending));
  const seconds = (performance.now() - started) / 1000;
  return { sent, acknowledged, seconds, p99: Float64Array.from(latencies).sort()[Math.floor(latencies.length * 0.99)] };
}
