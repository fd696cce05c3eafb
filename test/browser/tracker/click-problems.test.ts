import { useShop } from './shop.js';

const shop = useShop();

const button = (onclick = '') => `<button id="it" onclick="${onclick}">Buy</button> <output id="out">0</output>`;
const later = (ms: number, code: string) => `setTimeout(() => { ${code} }, ${ms})`;
const kinds = async () => (await shop.finish()).problems.map(({ kind }) => kind);
/** Scrolling and selecting are announced with the next frame, which the page's stopped clock has no say in. */
const nextFrame = () => shop.page.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 } });

describe('no problem is seen in', () => {
  test.each([
    ['a download link', '<a id="it" href="/files/terms.pdf" download>Terms</a>', 1],
    ['a link to a new tab', '<a id="it" href="/status/204" target="_blank">Help</a>', 1],
    ['a triple click on a paragraph', '<p id="it">Some text to select</p>', 3],
    ['a triple click in a field', '<input id="it" value="Some text">', 3],
    ['a working stepper', button('out.textContent++'), 4],
    ['a stepper that sets a field', `${button('amount.value++')}<input id="amount" value="1">`, 4],
    ['a stepper that steps a field', `${button('amount.stepUp()')}<input id="amount" type="number">`, 4],
    ['a stepper that answers after a moment', button(later(300, 'out.textContent++')), 4],
    ['a checkbox', '<input id="it" type="checkbox">', 4],
    ['a select', '<select id="it"><option>S<option>M</select>', 4],
    ['a disclosure', '<details><summary id="it">More</summary>Text</details>', 1],
    ['a popover', '<button id="it" popovertarget="tip">Tip</button><p id="tip" popover>Text</p>', 1],
    [
      'a menu that opens as the mouse goes down',
      `<button id="it" onpointerdown="this.className = 'open'">Menu</button>`,
      1,
    ],
    ['a button that moves the focus', `${button('field.focus()')}<input id="field">`, 1],
    ['a button that selects text', button('getSelection().selectAllChildren(out)'), 1],
    ['a button that scrolls', `${button('window.scrollTo(0, 500)')}<div style="height: 5000px"></div>`, 1],
    ['a button that opens a window', button(`window.open('/status/204')`), 1],
    ['a button that changes the address', button(`history.pushState(null, '', '/cart')`), 1],
    ['a form that the browser finds incomplete', '<form><input required><button id="it">Send</button></form>', 1],
    [
      'a button that changes a shadow root elsewhere',
      `${button(`cart.shadowRoot.append('1')`)}<div id="cart"><template shadowrootmode="open"></template></div>`,
      1,
    ],
  ])('%s', async (_, html, times) => {
    await shop.open(html);
    await shop.click('#it', times);
    await shop.wait(1);
    await nextFrame();
    expect(await kinds()).toEqual([]);
  });

  test('a list that was filled while the page loaded, and is filled again by the click', async () => {
    const fill = 'out.textContent++';
    await shop.open(`${button(later(200, fill))}<script>${[50, 100, 400].map((ms) => later(ms, fill))}</script>`);
    await shop.wait(2000);
    await shop.click('#it');
    expect(await kinds()).toEqual([]);
  });

  test('a button that changes a running clock', async () => {
    await shop.open(`${button('out.textContent = 0')}<script>setInterval(() => out.textContent++, 100)</script>`);
    await shop.wait(1000);
    await shop.click('#it');
    expect(await kinds()).toEqual([]);
  });

  test('a click after which the visitor goes on to something that works', async () => {
    await shop.open(`${button()} <button id="other" onclick="${later(100, 'out.textContent++')}">Other</button>`);
    await shop.click('#it');
    await shop.wait(2000);
    await shop.click('#other');
    expect(await kinds()).toEqual([]);
  });
});

describe('rage and dead clicks', () => {
  test('are one each for four fast clicks on an idle button, and on a picture with a pointer', async () => {
    await shop.open(
      `<main>${button()}<p>Text <img alt="Shoe" width="99" height="99" style="cursor: pointer"></p></main>`,
    );
    for (const selector of ['#it', 'img']) {
      await shop.click(selector, 4);
      await nextFrame();
    }
    const { problems } = await shop.finish();
    expect(problems.map(({ kind, element }) => `${kind} ${element.text}`)).toEqual([
      'rage Buy',
      'dead Buy',
      'rage Shoe',
      'dead Shoe',
    ]);
    expect(problems[0]).toMatchObject({ url: shop.site.url('/'), element: shop.site.clicks[0] });
  });

  test('are seen on text with a pointer, which the clicks select', async () => {
    await shop.open('<span style="cursor: pointer">Details</span>');
    await shop.click('span', 4);
    await nextFrame();
    expect(await kinds()).toEqual(['rage', 'dead']);
  });

  test('three clicks in more than a second are no rage', async () => {
    await shop.open('<a href="/cart" onclick="return false">Cart</a>');
    for (let count = 0; count < 3; count++) {
      await shop.click('a');
      await shop.wait(600);
    }
    expect(await kinds()).toEqual(['dead']);
  });

  test.each([
    ['a clock', 'setInterval(() => out.textContent++, 1000)'],
    ['an animation', 'setInterval(() => (out.style.opacity = Math.random()), 50)'],
    [
      'a carousel',
      `let n = 0;
       setInterval(() => { slides.children[n % 5].className = ''; slides.children[++n % 5].className = 'on'; }, 2000)`,
    ],
  ])('%s that was already moving is no reaction', async (_, script) => {
    await shop.open(`${button()}<div id="slides">${'<p>Slide</p>'.repeat(5)}</div><script>${script}</script>`);
    await shop.wait(2500);
    await shop.click('#it');
    expect(await kinds()).toEqual(['dead']);
  });

  test('rage is still reported when the visitor gives up and leaves', async () => {
    const page = await shop.open(button());
    await shop.click('#it', 4);
    await shop.wait(2000);
    await page.goto(shop.site.url('/elsewhere'));
    expect(await kinds()).toEqual(['rage']);
  });
});

test.each([
  [900, 1, []],
  [1100, 1, ['slow']],
  [3000, 3, ['rage', 'slow']],
  [5100, 1, ['dead']],
])('a first reaction after %i ms to %i clicks is %j', async (ms, times, expected) => {
  await shop.open(button(later(ms, 'out.textContent++')));
  await shop.click('#it', times);
  expect(await kinds()).toEqual(expected);
});

describe('error clicks', () => {
  const xhr = (url: string) =>
    `Object.assign(request = new XMLHttpRequest(), { onloadend: done }).open('GET', '${url}'); request.send()`;

  /** The handler calls `done` once its request is over. */
  async function problemsAfter(handler: string) {
    await shop.open(`${button(handler)}<script>over = new Promise((resolve) => (done = () => resolve()))</script>`);
    await shop.click('#it');
    await shop.wait(1500);
    await shop.page.evaluate('over');
    return (await shop.finish()).problems.map(({ kind, message }) => (message ? `${kind}: ${message}` : kind));
  }

  test.each([
    [`done(); throw new Error('No cart for a@b.example')`, 'Uncaught Error: No cart for :email'],
    [`Promise.reject(new RangeError('Sold out')); onunhandledrejection = done`, 'RangeError: Sold out'],
    [`fetch('/status/500').finally(done)`, 'HTTP 500'],
    [`fetch('http://partner.example:' + location.port).catch(done)`, 'Request failed'],
    [xhr('/status/404'), 'HTTP 404'],
  ])('%s', async (handler, message) => {
    expect(await problemsAfter(handler)).toEqual([`error: ${message}`]);
  });

  test.each([
    ['a request that succeeds', `fetch('/status/204').finally(done)`],
    ['a request that the page takes back', `fetch('/', { signal: AbortSignal.abort() }).catch(done)`],
    ['a beacon that fails', `fetch('/status/500', { keepalive: true }).finally(done)`],
    ['polling that fails', later(600, `fetch('/status/500').finally(done)`)],
    ['a picture that is missing', `out.append(Object.assign(new Image(), { src: '/status/404', onerror: done }))`],
    ['an error after more than a second', later(1100, `reportError(new Error('Late')); done()`)],
  ])('%s is none', async (_, handler) => {
    expect(await problemsAfter(`out.textContent++; ${handler}`)).toEqual([]);
  });
});
