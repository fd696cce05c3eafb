import type { ConditionField } from '../rules/conditions.js';
import type { SetupDto, SetupRuleDto, SetupStepDto } from '../setup-transfer/setup.dto.js';

const rule = (name: string, field: ConditionField, value: string): SetupRuleDto => ({
  name,
  conditions: [{ field, op: 'equals', value }],
});
const page = (path: string): SetupStepDto => ({ type: 'page', path });
const click = (name: string): SetupStepDto => ({ type: 'rule', rule: name });

/** What the shop's people made before its first visitor came. */
export const PEOPLES_SETUP: SetupDto = {
  rules: [
    rule('Add to cart', 'track', 'add-to-cart'),
    rule('Pay', 'track', 'pay'),
    rule('Choose a size', 'track', 'size'),
  ],
  funnels: [
    {
      name: 'Purchase',
      steps: [page('/products/*'), click('Add to cart'), page('/checkout'), { type: 'event', name: 'purchase' }],
    },
    { name: 'Newsletter', steps: [page('/blog/*'), { type: 'event', name: 'signup' }] },
  ],
  dashboards: [
    {
      name: 'Sales',
      description: 'From the first visit to the purchase',
      widgets: [
        { title: 'Visitors by day', query: { type: 'stats', metrics: ['visitors'], groupBy: ['day'], chart: 'area' } },
        { title: 'Purchase funnel', query: { type: 'funnel', funnel: 'Purchase' } },
        {
          title: 'Revenue by channel',
          query: { type: 'stats', metrics: ['revenue', 'visitors'], groupBy: ['channel'] },
        },
        { title: 'Clicks by feature', query: { type: 'stats', metrics: ['clicks'], groupBy: ['rule'], chart: 'bar' } },
      ],
    },
  ],
};

/** An agent's task, with a mistake in it: it also changes what the rule "Pay" matches. */
export const AGENTS_SETUP: SetupDto = {
  rules: [
    rule('Pay', 'text', 'Checkout'),
    rule('Apply coupon', 'elementId', 'coupon'),
    rule('Open the size guide', 'elementId', 'size-guide'),
    rule('Search', 'elementId', 'search'),
  ],
  funnels: [
    { name: 'Coupon to purchase', steps: [page('/cart'), click('Apply coupon'), page('/thanks')] },
    { name: 'Search to cart', steps: [click('Search'), page('/products/*'), click('Add to cart')] },
  ],
  dashboards: [
    {
      name: 'Checkout health',
      widgets: [
        { title: 'Coupon funnel', query: { type: 'funnel', funnel: 'Coupon to purchase' } },
        { title: 'Search funnel', query: { type: 'funnel', funnel: 'Search to cart' } },
        { title: 'Broken buttons', query: { type: 'clickProblems' } },
        { title: 'After the cart', query: { type: 'journeys', start: '/cart' } },
      ],
    },
  ],
};
