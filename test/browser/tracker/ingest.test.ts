import { useServer } from '../../support/server.js';
import { useShop } from './shop.js';
import { eventually } from './site.js';

const server = useServer();
const shop = useShop();

test('the server accepts every kind of event that the tracker sends', async () => {
  const project = await server.createProject({ domains: ['shop.example'] });
  shop.site.snippet = () => `<script defer src="${server.url}/script.js" data-project="${project.id}"></script>`;
  const answers = [];
  shop.page.on('response', async (response) => {
    if (response.url().endsWith('/api/events')) answers.push(await response.json());
  });

  const page = await shop.open(`
    <a href="http://partner.example/" onclick="return false">Partner</a>
    <form onsubmit="throw (event.preventDefault(), new Error('Sold out'))"><button>Buy</button></form>`);
  await page.evaluate(`tallyback.track('purchase', { size: 42 }, { amount: 19.9, currency: 'EUR' })`);
  await shop.click('a');
  await shop.click('button', 3);
  await shop.wait(7000);

  // A view, a purchase, a link's click with its outbound event, 3 clicks, 3 submits, and a dead, an error and a rage click.
  const accepted = () => answers.reduce((sum, answer) => sum + answer.accepted, 0);
  const dropped = () => answers.flatMap((answer) => Object.keys(answer.dropped));
  await eventually(() => accepted() >= 13 || dropped().length);
  expect([accepted(), dropped()]).toEqual([13, []]);
});
