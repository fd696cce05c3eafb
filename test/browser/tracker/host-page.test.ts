import { useShop } from './shop.js';

const shop = useShop();

test('a server that refuses or cannot be reached raises no error in the page', async () => {
  shop.site.answers = [500];
  const page = await shop.open('<button onclick="this.textContent++">0</button>');
  await shop.finish();
  await shop.context.setOffline(true);
  const failed = page.waitForEvent('requestfailed');
  await shop.click('button');
  await shop.wait(1000);
  await failed;
  expect([await page.textContent('button'), shop.pageErrors]).toEqual(['1', []]);
});

test('wrong calls and odd markup raise no error, and cost no later event', async () => {
  const page = await shop.open(`<a href="http://[" onclick="return false">Broken</a>
    <svg width="50" height="50"><a href="/map" onclick="return false"><rect width="50" height="50" /></a></svg>`);
  await page.evaluate(`
    const loop = {}; loop.self = loop;
    tallyback.track({}, 1);
    tallyback.track('symbol', { value: Symbol() });
    tallyback.track('loop', loop);
    tallyback.track('big', { count: 1n });
    tallyback.track('big revenue', {}, { amount: 1n, currency: 'EUR' });
  `);
  await shop.click('text=Broken');
  await shop.click('rect');
  const { views, clicks } = await shop.finish();
  expect([views, clicks.at(-1), shop.pageErrors]).toEqual([['/'], { tag: 'a', href: '/map' }, []]);
});

test('what the tracker observes still answers and fails as before', async () => {
  const page = await shop.open(`<input id="field" type="number"><p id="host"></p>
    <button onclick="fetch('http://partner.example:' + location.port)">Buy</button>`);
  const results = await page.evaluate(`(async () => {
    const thrown = (work) => { try { work(); } catch ({ name }) { return name; } };
    field.value = 4;
    field.stepUp(2);
    history.pushState({ step: 1 }, '');
    return [
      field.value,
      history.state,
      host.attachShadow({ mode: 'open' }) === host.shadowRoot,
      thrown(() => history.pushState(null, '', 'http://partner.example/')),
      (await fetch(new Request('/status/404'))).status,
    ];
  })()`);
  expect(results).toEqual(['6', { step: 1 }, true, 'SecurityError', 404]);

  const unhandled = page.waitForEvent('pageerror');
  await shop.click('button');
  expect((await unhandled).message).toBe('Failed to fetch');
});

test('it adds one global and nothing to the document, and runs under a strict content security policy', async () => {
  const stats = shop.site.url('', 'stats.example');
  const policy = `default-src 'none'; script-src ${stats}; connect-src ${stats}; require-trusted-types-for 'script'`;
  const snippet = `<meta http-equiv="Content-Security-Policy" content="${policy}">${shop.site.snippet()}`;
  const look = async () => {
    const page = await shop.open('<button>Buy</button>');
    await shop.click('button');
    return page.evaluate(() => ({ body: document.body.outerHTML, globals: Object.keys(window).sort() }));
  };
  shop.site.snippet = () => '';
  const without = await look();
  shop.site.snippet = () => snippet;
  expect(await look()).toEqual({ ...without, globals: [...without.globals, 'tallyback'].sort() });
  expect((await shop.finish()).clicks).toHaveLength(1);
});
