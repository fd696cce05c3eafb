import fc from 'fast-check';
import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import { danglingIds, LISTS, newHistory, personValues, writes } from './random-history.js';

// A clock that stands still makes every item's creation time tie, which the order must survive.
const server = useServer({ now: '2027-03-01T08:00:00Z' });
const numRuns = Number(process.env.PROPERTY_RUNS ?? 12);
const lowLimits = fc.record(Object.fromEntries(LISTS.map((list) => [list, fc.integer({ min: 1, max: 3 })])));
const idsOf = (runs) => runs.map(({ id }) => id);

test("in any order of undos, a person's values stay, no reference dangles, and each preview equals its commit", () => {
  const undos = fc.array(
    fc.record({ runs: fc.subarray([0, 1, 2], { minLength: 1 }), only: fc.option(fc.nat(), { freq: 2 }) }),
    {
      minLength: 2,
      maxLength: 4,
    },
  );
  const property = fc.asyncProperty(
    lowLimits,
    writes({ max: 45 }),
    lowLimits,
    undos,
    async (limits, history, laterLimits, order) => {
      const { person, runs, play, setLimits } = await newHistory(server, limits);
      await play(history);
      await setLimits(laterLimits);

      let before = await person.lists();
      for (const { runs: chosen, only } of order) {
        const input = { runIds: idsOf(chosen.map((index) => runs[index])) };
        const { entries } = await person.undoMany({ ...input, dryRun: true });
        if (only !== null && entries.length > 0) input.items = [entries[only % entries.length].itemId];

        const preview = await person.undoMany({ ...input, dryRun: true });
        expect(await person.lists()).toEqual(before);
        const report = await person.undoMany({ ...input, fingerprint: preview.fingerprint });
        expect({ ...preview, dryRun: false, undoRunId: report.undoRunId }).toEqual(report);

        const after = await person.lists();
        expect(personValues(after)).toMatchObject(personValues(before));
        expect(danglingIds(after)).toEqual([]);
        for (const list of LISTS.filter((name) => idsOf(after[name]).some((id) => !idsOf(before[name]).includes(id)))) {
          expect(after[list].length).toBeLessThanOrEqual(laterLimits[list]);
        }
        before = after;
      }
    },
  );
  return fc.assert(property, { numRuns });
});

test('undoing everything brings back each value that a person wrote last, even if an agent replaced or deleted it', () => {
  const history = writes({ verbs: ['edit', 'edit', 'drag', 'delete'], max: 40 });
  const property = fc.asyncProperty(history, async (all) => {
    const { person, runs, play, lastPersonValues } = await newHistory(server);
    await play(all.filter(({ who, verb }) => who >= 0 || verb !== 'delete'));
    await person.undoMany({ runIds: idsOf(runs) });
    expect(personValues(await person.lists())).toMatchObject(Object.fromEntries(lastPersonValues));
  });
  return fc.assert(property, { numRuns });
});

test('an undisturbed run leaves every list exactly as it read before', () => {
  const property = fc.asyncProperty(
    lowLimits,
    writes({ who: [-1], max: 15 }),
    writes({ who: [0] }),
    async (limits, earlier, task) => {
      const { person, runs, play } = await newHistory(server, limits);
      await play(earlier);
      const before = await person.lists();
      await play(task);
      const { counts } = await person.undo(runs[0]);
      expect([await person.lists(), counts.skipped, counts.partial]).toEqual([before, 0, 0]);
    },
  );
  return fc.assert(property, { numRuns });
});

test('undo and then redo gives back the state before the undo', () => {
  const property = fc.asyncProperty(lowLimits, writes(), async (limits, history) => {
    const { person, runs, play } = await newHistory(server, limits);
    await play(history);
    const before = await person.lists();
    await person.redo(await person.undo(runs[0]));
    expect(await person.lists()).toEqual(before);
  });
  return fc.assert(property, { numRuns });
});

test('undoing independent items one by one equals undoing them together', () => {
  const history = writes({ who: [-1, 0, 0], lists: ['rules', 'dashboards', 'annotations'], max: 16 });
  const property = fc.asyncProperty(history, async (all) => {
    const [together, singly] = [await newHistory(server), await newHistory(server)];
    await Promise.all([together.play(all), singly.play(all)]);

    await together.person.undo(together.runs[0]);
    const { entries } = await singly.person.preview(singly.runs[0]);
    for (const { itemId } of entries.toReversed()) await singly.person.undo(singly.runs[0], { items: [itemId] });
    expect(await ok(singly.person.api.get('/setup'))).toEqual(await ok(together.person.api.get('/setup')));
  });
  return fc.assert(property, { numRuns });
});

test('any setup exports, applies to an empty project, exports the same, and is undone to empty', () => {
  const property = fc.asyncProperty(writes({ who: [-1] }), async (all) => {
    const [source, copy] = [await newHistory(server), await newHistory(server)];
    await source.play(all);
    const [setup, empty] = [await ok(source.person.api.get('/setup')), await ok(copy.person.api.get('/setup'))];

    await ok(copy.runs[0].api.post('/setup/apply', { setup, dryRun: false }));
    expect(await ok(copy.person.api.get('/setup'))).toEqual(setup);
    await copy.person.undo(copy.runs[0]);
    expect(await ok(copy.person.api.get('/setup'))).toEqual(empty);
  });
  return fc.assert(property, { numRuns });
});
