// Runs inside the server under test, through its `call` channel.
import { IngestService } from '../../dist/ingest/ingest.service.js';

/** Takes requests through every step of ingest but HTTP, each at its own instant, and counts the accepted events. */
export async function ingest(app, json) {
  const service = app.get(IngestService);
  const receipts = await Promise.all(
    JSON.parse(json).map(({ body, sender, at }) => service.ingest(body, sender, new Date(at))),
  );
  return receipts.reduce((sum, { accepted }) => sum + accepted, 0);
}
