// Runs inside the server under test, through its `call` channel.
import { generateTraffic } from '../../dist/demo/traffic/generate-traffic.js';
import { IngestService } from '../../dist/ingest/ingest.service.js';

/** Sends all of the traffic at once, as a demo or an import would send a part of its own. */
export async function ingestTraffic(app, options) {
  const ingest = app.get(IngestService);
  const requests = [...generateTraffic(options)];
  const receipts = await Promise.all(requests.map(({ body, at, ...sender }) => ingest.ingest(body, sender, at)));
  return { requests, receipts };
}
