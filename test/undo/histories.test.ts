import { useServer } from '../support/server.js';
import { EMPTY, entryFor, newScene, showing, stepsVia, textIs } from '../support/setup.js';

const server = useServer();
let person, agent, run, setLimits;

beforeEach(async () => {
  ({ person, agent, setLimits } = await newScene(server));
  run = await agent.startRun();
});

/** Undoes the run, having checked that its preview said the same and changed nothing. */
async function undo() {
  const before = await person.lists();
  const preview = await person.preview(run);
  expect(await person.lists()).toEqual(before);
  const report = await person.undo(run, { fingerprint: preview.fingerprint });
  expect(preview).toEqual({ ...report, dryRun: true, undoRunId: null });
  const verdict = (item) => [entryFor(report, item).outcome, entryFor(report, item).reason];
  return { report, verdict, ...(await person.lists()) };
}

describe('A is the run, P a person', () => {
  test('A creates a rule and renames it: gone', async () => {
    const rule = await run.rule();
    await run.edit('rules', rule, { name: 'y' });
    const { verdict, rules } = await undo();
    expect([verdict(rule), rules]).toEqual([['deleted', null], []]);
  });

  test('A creates a rule and deletes it: nothing to do', async () => {
    const rule = await run.rule();
    await run.remove('rules', rule);
    const { verdict, rules } = await undo();
    expect([verdict(rule), rules]).toEqual([['unchanged', null], []]);
  });

  test("A renames a rule, P edits its conditions: old name, P's conditions", async () => {
    const rule = await person.rule('x');
    await run.edit('rules', rule, { name: 'y' });
    await person.edit('rules', rule, { conditions: textIs('Pay') });
    const { verdict, rules } = await undo();
    expect([verdict(rule), rules]).toEqual([['reverted', null], [{ ...rule, conditions: textIs('Pay') }]]);
  });

  test("A renames a rule, P renames it: P's name", async () => {
    const rule = await person.rule('x');
    await run.edit('rules', rule, { name: 'y' });
    await person.edit('rules', rule, { name: 'z' });
    const { report, rules } = await undo();
    expect(rules[0].name).toBe('z');
    expect(entryFor(report, rule)).toMatchObject({
      outcome: 'skipped',
      reason: 'edited_since',
      fields: [{ field: 'name', runValue: 'y', currentValue: 'z' }],
      lastEditedBy: { type: 'person' },
      message: expect.stringMatching(/^The rule "z" stays as it is\. Someone's edit to its name is kept/),
    });
  });

  test('A renames x to y, P to z, A to w: z', async () => {
    const rule = await person.rule('x');
    await run.edit('rules', rule, { name: 'y' });
    await person.edit('rules', rule, { name: 'z' });
    await run.edit('rules', rule, { name: 'w' });
    const { verdict, rules } = await undo();
    expect([verdict(rule), rules[0].name]).toEqual([['partial', 'edited_since'], 'z']);
  });

  test("A creates x and renames it y, P edits its conditions: y with P's conditions", async () => {
    const rule = await run.rule('x');
    await run.edit('rules', rule, { name: 'y' });
    const edited = await person.edit('rules', rule, { conditions: textIs('Pay') });
    const { verdict, rules } = await undo();
    expect([verdict(rule), rules]).toEqual([['skipped', 'edited_since'], [edited]]);
  });

  test('A creates a rule, P edits it, A deletes it: back, as P left it', async () => {
    const rule = await run.rule();
    const edited = await person.edit('rules', rule, { name: 'Mine' });
    await run.remove('rules', rule);
    const { verdict, rules } = await undo();
    expect([verdict(rule), rules]).toEqual([['partial', 'edited_since'], [edited]]);
  });

  test('A creates a widget, P drags it: gone', async () => {
    const widget = await run.widget(await person.dashboard());
    await person.edit('widgets', widget, { layout: { x: 3, y: 9, w: 2, h: 2 } });
    const { verdict, widgets } = await undo();
    expect([verdict(widget), widgets]).toEqual([['deleted', null], []]);
  });

  test('A builds a dashboard on a funnel, P renames one of two widgets: only the other is gone', async () => {
    const rule = await run.rule();
    const funnel = await run.funnel(rule);
    const dashboard = await run.dashboard();
    const kept = await run.widget(dashboard, 'One', showing(funnel));
    const other = await run.widget(dashboard, 'Two', showing(funnel));
    const renamed = await person.edit('widgets', kept, { title: 'Mine' });

    const { report, verdict, ...lists } = await undo();
    expect(lists).toEqual({ ...EMPTY, rules: [rule], funnels: [funnel], dashboards: [dashboard], widgets: [renamed] });
    expect([rule, funnel, dashboard].map(verdict)).toEqual(Array(3).fill(['skipped', 'in_use']));
    expect([kept, other].map(verdict)).toEqual([
      ['skipped', 'edited_since'],
      ['deleted', null],
    ]);
    expect(entryFor(report, funnel).message).toContain('still needed by the widget "Mine"');
  });

  test('A deletes a rule, P fills the limit: not restored', async () => {
    await setLimits({ rules: 1 });
    const rule = await person.rule();
    await run.remove('rules', rule);
    const filler = await person.rule();
    const { verdict, rules } = await undo();
    expect([verdict(rule), rules]).toEqual([['skipped', 'plan_limit'], [filler]]);
  });

  test('at the limit, A deletes a rule and creates another: the old one is back', async () => {
    await setLimits({ rules: 1 });
    const rule = await person.rule();
    await run.remove('rules', rule);
    await run.rule();
    const { verdict, rules } = await undo();
    expect([verdict(rule), rules]).toEqual([['restored', null], [rule]]);
  });

  test('A deletes a funnel, P deletes its rule: not restored', async () => {
    const rule = await person.rule();
    const funnel = await person.funnel(rule);
    await run.remove('funnels', funnel);
    await person.remove('rules', rule);
    const { verdict, funnels } = await undo();
    expect([verdict(funnel), funnels]).toEqual([['skipped', 'missing_reference'], []]);
  });

  test('P deletes what A created or edited: both stay deleted', async () => {
    const [created, edited] = [await run.rule(), await person.rule()];
    await run.edit('rules', edited, { name: 'y' });
    for (const rule of [created, edited]) await person.remove('rules', rule);
    const { verdict, rules } = await undo();
    expect([verdict(created), verdict(edited), rules]).toEqual([['unchanged', null], ['skipped', 'deleted_since'], []]);
  });

  test('a skipped update also skips older changes to its other fields', async () => {
    const rule = await person.rule('x');
    await run.edit('rules', rule, { name: 'y' });
    await run.edit('rules', rule, { name: 'z', conditions: textIs('Pay') });
    const edited = await person.edit('rules', rule, { name: 'y' });
    expect((await undo()).rules).toEqual([edited]);
  });

  test('a layout goes back only if it is still where A put it, and never blocks', async () => {
    const dashboard = await person.dashboard();
    const [left, dragged] = [await person.widget(dashboard), await person.widget(dashboard)];
    const layout = { x: 0, y: 20, w: 3, h: 3 };
    for (const widget of [left, dragged]) await run.edit('widgets', widget, { title: 'A', layout });
    await person.edit('widgets', dragged, { layout: { ...layout, x: 5 } });
    expect((await undo()).widgets).toEqual([left, { ...dragged, layout: { ...layout, x: 5 } }]);
  });

  test('steps whose earlier rule is gone stay, while the delete and the rename are undone', async () => {
    const [earlier, later] = [await person.rule(), await person.rule()];
    const funnel = await person.funnel(earlier, 'x');
    await run.edit('funnels', funnel, { name: 'y' });
    await run.edit('funnels', funnel, { steps: stepsVia(later) });
    await run.remove('funnels', funnel);
    await person.remove('rules', earlier);
    const { verdict, funnels } = await undo();
    expect([verdict(funnel), funnels]).toEqual([
      ['partial', 'missing_reference'],
      [{ ...funnel, steps: stepsVia(later) }],
    ]);
  });

  test("what A created and deleted comes back if P's restored widget needs it", async () => {
    const dashboard = await run.dashboard();
    const widget = await person.widget(dashboard);
    await run.remove('dashboards', dashboard);
    const { verdict, dashboards, widgets } = await undo();
    expect([dashboards, widgets]).toEqual([[dashboard], [widget]]);
    expect([verdict(dashboard), verdict(widget)]).toEqual([
      ['partial', 'in_use'],
      ['restored', null],
    ]);
  });

  test('above the limit, the newest restores are left out, with what needs them', async () => {
    const rules = [await person.rule('1'), await person.rule('2'), await person.rule('3')];
    const funnel = await person.funnel(rules[2]);
    await run.remove('funnels', funnel);
    for (const rule of rules) await run.remove('rules', rule);
    await setLimits({ rules: 2 });
    const after = await undo();
    expect(after.rules).toEqual(rules.slice(0, 2));
    expect([rules[2], funnel].map(after.verdict)).toEqual([
      ['skipped', 'plan_limit'],
      ['skipped', 'missing_reference'],
    ]);
  });
});

describe('the report', () => {
  test('says when a restored item meets one with its name or definition', async () => {
    const [named, defined, alone] = [
      await person.rule('a', '1'),
      await person.rule('b', '2'),
      await person.rule('c', '3'),
    ];
    for (const rule of [named, defined, alone]) await run.remove('rules', rule);
    await person.rule('a', 'other');
    await person.rule('other', '2');
    const { report } = await undo();
    expect(entryFor(report, named).message).toContain('same name');
    expect(entryFor(report, defined).message).toContain('same definition');
    expect(entryFor(report, alone).message).toBe('The rule "c" is brought back.');
  });

  test('names the later runs that are in the way, and no others', async () => {
    const [renamed, used] = [await run.rule(), await run.rule()];
    const [renamer, user, bystander] = [await agent.startRun(), await agent.startRun(), await agent.startRun()];
    await renamer.edit('rules', renamed, { name: 'Later' });
    const funnel = await user.funnel(used);
    await bystander.edit('funnels', funnel, { name: 'Other' });
    const preview = await person.preview(run);
    expect([renamed, used].map((rule) => entryFor(preview, rule).laterRunIds)).toEqual([[renamer.id], [user.id]]);
  });

  test('names the later run that filled the limit, and undoing both brings the item back', async () => {
    const old = await person.rule('Old');
    await setLimits({ rules: 1 });
    await run.remove('rules', old);
    const [filler, bystander] = [await agent.startRun(), await agent.startRun()];
    await filler.rule('New');
    await bystander.dashboard();

    const entry = entryFor(await person.preview(run), old);
    expect(entry).toMatchObject({ reason: 'plan_limit', laterRunIds: [filler.id] });
    await person.undoMany({ runIds: [run.id, ...entry.laterRunIds] });
    expect((await person.lists()).rules).toEqual([old]);
  });

  test('names no later run where undoing it would make no room', async () => {
    const [old] = [await person.rule('Old'), await person.rule('Stays')];
    await run.remove('rules', old);
    await agent.rule('New');
    await setLimits({ rules: 1 });
    const { reason, laterRunIds } = entryFor(await person.preview(run), old);
    expect([reason, laterRunIds]).toEqual(['plan_limit', undefined]);
  });

  test('names a later run that holds an item up through another', async () => {
    const rule = await run.rule();
    const later = await agent.startRun();
    await later.widget(await later.dashboard(), 'Widget', showing(await run.funnel(rule)));
    expect(entryFor(await person.preview(run), rule)).toMatchObject({ reason: 'in_use', laterRunIds: [later.id] });
  });

  test("names every field and run that edited the run's item, not only the first", async () => {
    const rule = await run.rule('x');
    const [first, second] = [await agent.startRun(), await agent.startRun()];
    await first.edit('rules', rule, { name: 'y' });
    await run.edit('rules', rule, { name: 'z' });
    await second.edit('rules', rule, { conditions: textIs('Pay') });

    const { fields, laterRunIds } = entryFor(await person.preview(run), rule);
    expect(fields.map(({ field }) => field)).toEqual(['name', 'conditions']);
    await person.undoMany({ runIds: [run.id, ...laterRunIds] });
    expect(await person.lists()).toEqual(EMPTY);
  });

  test('lists as a loss what a redo could not bring back', async () => {
    const [first, second] = [await run.rule('First'), await run.rule('Second')];
    await setLimits({ rules: 1 });
    const { report } = await undo();
    expect(report.losses).toEqual([{ kind: 'rule', itemId: second.id, message: expect.stringContaining('redo') }]);
    await person.redo(report);
    expect((await person.lists()).rules).toEqual([first]);
  });

  test('is stored, and asking again returns it', async () => {
    await run.rule();
    const { report } = await undo();
    expect(await person.undo(run)).toEqual(report);
    expect(await person.run(run)).toMatchObject({ status: 'undone', report });
  });

  test('is refused, with the new preview, when its fingerprint no longer holds', async () => {
    const rule = await run.rule();
    const { fingerprint } = await person.preview(run);
    await person.edit('rules', rule, { name: 'Mine' });
    const { body } = await person.api.post(`/setup-runs/${run.id}/undo`, { dryRun: false, fingerprint }).expect(409);
    expect(body).toMatchObject({ code: 'preview_outdated', preview: await person.preview(run) });
    expect((await person.run(run)).status).toBe('open');
  });
});
