// The ceiling: node:http and a group commit, with no checks, scrubbing, enrichment or hashing.
import { createServer } from 'node:http';
import pg from 'pg';

const database = new pg.Client(process.env.DATABASE_URL);
await database.connect();
await database.query(
  'CREATE TABLE IF NOT EXISTS bare_event (type text, url text, referrer text, element json, name text, props json)',
);
const INSERT = 'INSERT INTO bare_event SELECT * FROM json_populate_recordset(NULL::bare_event, $1)';

const waiting = [];
let isCommitting = false;

async function commitAll() {
  for (isCommitting = true; waiting.length > 0;) {
    const group = waiting.splice(0);
    await database.query({ name: 'insert', text: INSERT }, [JSON.stringify(group.flatMap(({ events }) => events))]);
    for (const { events, response } of group) {
      response.statusCode = 202;
      response.end(JSON.stringify({ accepted: events.length, dropped: {} }));
    }
  }
  isCommitting = false;
}

const server = createServer((request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => {
    waiting.push({ events: JSON.parse(Buffer.concat(chunks)).events, response });
    if (!isCommitting) void commitAll();
  });
}).listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}`));

process.on('disconnect', () => process.exit());
