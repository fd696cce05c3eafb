import { useShop } from './shop.js';

const shop = useShop();

const STAY = `<script>addEventListener('click', (event) => event.target.closest('a') && event.preventDefault())</script>`;

async function clicksOn(html: string, ...selectors: string[]) {
  await shop.open(html + STAY);
  for (const selector of selectors) await shop.click(selector);
  return (await shop.finish()).clicks;
}

test('a control is described by its text, id, landmark and nearest data-track', async () => {
  const clicks = await clicksOn(
    `<main data-track="outer"><div data-track="hero">
       <button id="buy" onclick="event.stopPropagation()"> <b>B</b>uy
         now<span hidden>Loading</span></button>
     </div></main>
     <div role="navigation"><a href="/pricing?ref=1#plans"><div>Pro</div><div>$19</div></a></div>
     <footer><button aria-label="Close"><svg width="9" height="9"><style>a {}</style></svg></button></footer>
     <a href="/"><img alt="Home" width="50" height="50"></a> <input type="button" value="Send">`,
    ...['#buy b', 'text=$19', 'svg', 'img', 'input'],
  );
  expect(clicks).toEqual([
    { tag: 'button', text: 'Buy now', elementId: 'buy', area: 'main', track: 'hero' },
    { tag: 'a', text: 'Pro $19', href: '/pricing', area: 'nav' },
    { tag: 'button', text: 'Close', area: 'footer' },
    { tag: 'a', text: 'Home', href: '/' },
    { tag: 'input', text: 'Send' },
  ]);
});

test('what looks clickable counts, and plain text does not', async () => {
  const clicks = await clicksOn(
    `<p>Some text</p><div style="cursor: pointer"><h2>Blue shoe</h2></div><span role="tab">Reviews</span>`,
    ...['p', 'h2', 'span'],
  );
  expect(clicks).toEqual([
    { tag: 'div', text: 'Blue shoe' },
    { tag: 'span', text: 'Reviews' },
  ]);
});

test("a click on a label counts once, as one on its field; a script's click does not count", async () => {
  const clicks = await clicksOn(
    `<label style="cursor: pointer"><input type="checkbox"> <span>Gift wrap</span></label>
     <button onclick="next.click()">Skip</button><button id="next">Next</button>`,
    ...['span', 'text=Skip'],
  );
  expect(clicks.map(({ tag, text }) => `${tag} ${text}`)).toEqual(['input Gift wrap', 'button Skip']);
});

test('a submit is a click on the form, whatever its fields are called', async () => {
  const page = await shop.open(
    `<form id="signup" aria-label="Newsletter" onsubmit="return false">Join us <input name="id"></form>`,
  );
  await page.focus('input');
  await page.keyboard.press('Enter');
  expect((await shop.finish()).clicks).toEqual([{ tag: 'form', elementId: 'signup', text: 'Newsletter' }]);
});

test('open shadow roots are seen into, whether they came before the tracker or after', async () => {
  const content = '<form id="add" onsubmit="return false"><button><slot></slot> it</button></form>';
  const page = await shop.open(
    `<main><div id="early"><template shadowrootmode="open">${content}</template>Buy</div></main><div id="late">Save</div>`,
  );
  await page.evaluate(`late.attachShadow({ mode: 'open' }).innerHTML = '${content}'`);
  await shop.click('#early button');
  await shop.click('#late button');
  expect((await shop.finish()).clicks).toEqual([
    { tag: 'button', text: 'Buy it', area: 'main' },
    { tag: 'form', elementId: 'add', area: 'main' },
    { tag: 'button', text: 'Save it' },
    { tag: 'form', elementId: 'add' },
  ]);
});

test('outbound links and downloads are clicks, and custom events too', async () => {
  const own = shop.site.url('/about', 'www.shop.example');
  const hrefs = ['http://partner.example/offer', '/files/Terms.PDF', '/export" download="', own, 'mailto:a@b.example'];
  const html = hrefs.map((href, index) => `<a id="a${index}" href="${href}">Link</a>`).join(' ');
  const clicks = await clicksOn(html, ...hrefs.map((_, index) => `#a${index}`));
  expect(clicks.map(({ href }) => href)).toEqual([hrefs[0], '/files/Terms.PDF', '/export', own, 'mailto:']);
  expect(shop.site.custom.map(({ name, props }) => [name, props])).toEqual([
    ['outbound', { url: 'http://partner.example/offer' }],
    ['download', { url: shop.site.url('/files/Terms.PDF') }],
    ['download', { url: shop.site.url('/export') }],
  ]);
});

test('the middle button counts on a link only, and the right one nowhere', async () => {
  await shop.open('<a href="/status/204">Link</a> <button>Button</button>');
  await shop.click('a', 1, 'middle');
  await shop.click('button', 1, 'middle');
  await shop.click('a', 1, 'right');
  expect((await shop.finish()).clicks.map(({ text }) => text)).toEqual(['Link']);
});
