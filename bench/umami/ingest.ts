// The same events as Umami's tracker would send them. It knows no clicks, so each goes as a named event.
import { type Batch, type Endpoint, requestBytes } from '../load/requests.js';
import { HOST } from '../traffic/site.js';
import type { Umami } from './umami.js';

function messagesOf(website: string, { visitor, steps }: Batch) {
  const language = visitor.acceptLanguage.split(',')[0];
  return steps.map(({ page: { title }, event: { url, referrer, name, element, props } }) => {
    const page = { website, hostname: HOST, screen: '1920x1080', language, title, url, referrer };
    return { type: 'event', payload: { ...page, name: name ?? element?.text, data: props } };
  });
}

/**
 * With `useCache`, all but a visit's first request carry the token with which Umami's tracker spares it two queries.
 * They all carry the same one, as the requests are made beforehand.
 */
export async function umamiEndpoint(umami: Umami, batches: Batch[], useCache = false): Promise<Endpoint> {
  const website = await umami.website('Benchmark, ingest');
  const [{ payload }] = messagesOf(website, batches[0]);
  const { userAgent } = batches[0].visitor;
  const { cache } = await umami.call('POST', '/send', { type: 'event', payload: { ...payload, userAgent } });
  return {
    url: umami.url,
    requests: batches.map((batch) => {
      const messages = messagesOf(website, batch);
      const [path, body] = messages.length > 1 ? ['/api/batch', messages] : ['/api/send', messages[0]];
      const token = useCache && !batch.startsVisit && { 'X-Umami-Cache': cache };
      return requestBytes(path, batch.visitor, body, { 'Content-Type': 'application/json', ...token });
    }),
    acknowledgedBy: (answer) => Number(/"processed":(\d+)/.exec(answer)?.[1] ?? answer.includes('"cache"')),
    countStored: () => umami.countEvents(website),
  };
}
