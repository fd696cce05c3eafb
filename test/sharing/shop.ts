import { ok } from '../support/api.js';
import type { TestServer } from '../support/server.js';
import { showing, Writer } from '../support/setup.js';
import { click, custom, Traffic, view } from '../support/traffic.js';

/** Three visitors at one instant, a rule, a funnel, a click problem, and a dashboard with a widget of each type. */
export async function openShop(server: TestServer, at: string | Date) {
  await server.setTime(at);
  const traffic = await Traffic.start(server);
  const writer = new Writer(traffic.api);
  const rule = await writer.rule('Bought', 'Buy');
  const funnel = await writer.funnel(rule, 'To purchase');

  const paid = (amount: string, currency: string) =>
    custom('/', 'purchase', { revenue: { amount, currency }, props: { plan: 'pro' } });
  const deadClick = { ...click('/größe', 'Apply coupon'), type: 'problem', kind: 'dead' };
  await traffic.send(at, 0, view('/?utm_campaign=%3D1%2B1'), click('/', 'Buy'), paid('19.90', 'EUR'));
  await traffic.send(at, 1, view('/'), view('/größe'), deadClick, paid('-5', 'USD'));
  await traffic.send(at, 2, view('/'));

  const dashboard = await writer.dashboard('Checkout');
  const filters = [{ field: 'path', op: 'notEquals', value: '/unannounced' }];
  await writer.widget(dashboard, 'Top pages', { type: 'stats', metrics: ['visitors'], groupBy: ['path'], filters });
  await writer.widget(dashboard, 'Buyers', showing(funnel));
  await writer.widget(dashboard, 'Ways', { type: 'journeys' });
  await writer.widget(dashboard, 'Broken', { type: 'clickProblems' });

  /** A new link, and the API as its reader. */
  async function share(input: object = {}, creator = server.admin) {
    const link = await ok(creator.in(traffic.project).post('/share-links', { name: 'Wiki', ...input }));
    const token = new URL(link.url).hash.slice(1);
    return { ...link, token, api: server.anonymous.with({ 'X-Share-Token': token }) };
  }
  return { traffic, project: traffic.project, writer, rule, funnel, dashboard, share };
}
