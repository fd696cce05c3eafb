import fc from 'fast-check';
import type { TestServer } from '../support/server.js';
import { EMPTY, newScene, pathOf, textIs } from '../support/setup.js';

export const LISTS = Object.keys(EMPTY);
const DEFINITION = {
  rules: ['name', 'conditions'],
  funnels: ['name', 'steps'],
  dashboards: ['name', 'description'],
  widgets: ['title', 'query'],
  annotations: ['text'],
};

/** `who` is a run's index, or -1 for the person. `pick` and `link` choose among the items that exist by then. */
export function writes({
  who = [-1, -1, 0, 0, 1, 2],
  lists = LISTS,
  verbs = ['edit', 'editAll', 'drag', 'delete'],
  max = 30,
} = {}) {
  const write = fc.record({
    who: fc.constantFrom(...who),
    list: fc.constantFrom(...lists),
    verb: fc.constantFrom('create', 'create', ...verbs),
    pick: fc.nat(50),
    link: fc.nat(50),
  });
  return fc.array(write, { maxLength: max, size: 'max' });
}

/** Plays random writes through the API. Every written value is unique, and a person's is marked `by-person`. */
export async function newHistory(server: TestServer, limits = {}) {
  const scene = await newScene(server);
  await scene.setLimits(limits);
  const runs = [await scene.agent.startRun(), await scene.agent.startRun(), await scene.agent.startRun()];
  const items = structuredClone(EMPTY);
  const lastPersonValues = new Map();
  let serial = 0;

  function fieldsFor({ who, list, link }) {
    const mark = `by-${who < 0 ? 'person' : 'agent'}-${++serial}`;
    const linked = (name) => items[name][link % (items[name].length + 1)];
    const [rule, funnel] = [linked('rules'), linked('funnels')];
    const filters = [{ field: 'path', op: 'equals', value: `/${mark}` }];
    if (rule) filters.push({ field: 'rule', op: 'equals', value: rule.id });
    return {
      rules: { name: mark, conditions: textIs(mark) },
      funnels: {
        name: mark,
        steps: [{ type: 'event', name: mark }, rule ? { type: 'rule', ruleId: rule.id } : { type: 'page', path: '/' }],
      },
      dashboards: { name: mark, description: mark },
      widgets: {
        title: mark,
        query: funnel ? { type: 'funnel', funnelId: funnel.id } : { type: 'stats', metrics: ['clicks'], filters },
      },
      annotations: { text: mark, day: '2027-01-31' },
    }[list];
  }

  async function play(write) {
    const { who, list, verb, pick, link } = write;
    const { api } = who < 0 ? scene.person : runs[who];
    const item = items[list][pick % items[list].length];
    let fields = fieldsFor(write);
    let request;
    if (verb === 'create' || !item) {
      const dashboard = items.dashboards[pick % items.dashboards.length];
      if (list === 'widgets' && !dashboard) return play({ ...write, list: 'dashboards' });
      request = api.post(list === 'widgets' ? `/dashboards/${dashboard.id}/widgets` : `/${list}`, fields);
    } else if (verb === 'delete') {
      request = api.delete(pathOf(list, item));
    } else {
      const field = DEFINITION[list][link % DEFINITION[list].length];
      if (verb === 'drag' && list === 'widgets') fields = { layout: { x: 0, y: serial, w: 3, h: 3 } };
      else if (verb !== 'editAll') fields = { [field]: fields[field] };
      request = api.patch(pathOf(list, item), fields);
    }

    const { status, body } = await request;
    if (status === 409) return expect(['in_use', 'plan_limit']).toContain(body.code);
    expect(status).toBeLessThan(300);
    if (status === 201) items[list].push(body);
    if (status === 204) {
      items[list] = items[list].filter((other) => other !== item);
      items.widgets = items.widgets.filter(({ dashboardId }) => dashboardId !== item.id);
    } else if (who < 0) {
      for (const [key, value] of personValuesOf(list, body))
        if (key.split(' ')[1] in fields) lastPersonValues.set(key, value);
    }
  }

  return {
    ...scene,
    runs,
    lastPersonValues,
    async play(all) {
      for (const write of all) await play(write);
    },
  };
}

function personValuesOf(list, item) {
  return DEFINITION[list]
    .map((field) => [`${item.id} ${field}`, item[field]])
    .filter(([, value]) => JSON.stringify(value).includes('by-person'));
}

/** The values that a person wrote, by item and field. */
export const personValues = (lists) =>
  Object.fromEntries(LISTS.flatMap((list) => lists[list].flatMap((item) => personValuesOf(list, item))));

export function danglingIds(lists) {
  const present = new Set(LISTS.flatMap((list) => lists[list].map(({ id }) => id)));
  return (JSON.stringify(lists).match(/[\da-f]{8}-[\da-f-]{27}/g) ?? []).filter((id) => !present.has(id));
}
