import fc from 'fast-check';
import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import { newScene, stepsVia, textIs } from '../support/setup.js';

const server = useServer();

const IN_USE = `
  SELECT kind, coalesce(definition #>> '{0,value}', definition #>> '{1,conditions,0,value}') AS text
  FROM counted_definition WHERE project_id = $1 AND last_day IS NULL`;

// So few texts that items often share a definition, which must count on until the last of them gives it up.
const writes = fc.array(
  fc.record({
    action: fc.constantFrom('addRule', 'addFunnel', 'editRule', 'editFunnel', 'dropRule', 'dropFunnel', 'undo'),
    text: fc.constantFrom('buy', 'BUY', 'pay', 'help'),
    pick: fc.nat(5),
  }),
  { minLength: 12, maxLength: 16 },
);

test('after any writes and undos, the definitions in use are exactly those of the rules and funnels', () =>
  fc.assert(
    fc.asyncProperty(writes, async (steps) => {
      const { project, agent } = await newScene(server);
      const { api } = agent;
      for (const text of ['buy', 'BUY', 'pay']) await agent.funnel(await agent.rule(text, text));
      const list = async (path: string) => (await ok(api.get(path))).items;
      let [rules, funnels] = [await list('/rules'), await list('/funnels')];

      for (const { action, text, pick } of steps) {
        const [rule, funnel] = [rules, funnels].map((items) => items[pick % items.length]);
        const write = {
          addRule: () => agent.rule(text, text),
          addFunnel: () => rule && agent.funnel(rule),
          editRule: () => rule && ok(api.patch(`/rules/${rule.id}`, { conditions: textIs(text) })),
          editFunnel: () => funnel && ok(api.patch(`/funnels/${funnel.id}`, { steps: stepsVia(rules.at(-1)) })),
          dropRule: () => rule && api.delete(`/rules/${rule.id}`),
          dropFunnel: () => funnel && ok(api.delete(`/funnels/${funnel.id}`)),
          undo: async () => agent.undo((await list('/setup-runs'))[pick]),
        };
        await write[action]();

        [rules, funnels] = [await list('/rules'), await list('/funnels')];
        const textOf = new Map(rules.map(({ id, conditions }) => [id, conditions[0].value.toLowerCase()]));
        const expected = new Set([
          ...rules.map(({ id }) => `rule ${textOf.get(id)}`),
          ...funnels.map((one) => `funnel ${textOf.get(one.steps[1].ruleId)}`),
        ]);
        const inUse = (await server.sql(IN_USE, [project.id])).map((row) => `${row.kind} ${row.text}`);
        expect(inUse.sort()).toEqual([...expected].sort());
      }
    }),
    { numRuns: 6 },
  ));
