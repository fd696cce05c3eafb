import { useServer } from '../support/server.js';

const server = useServer();
const findDrift = () => server.call('platform/database/schema-drift', 'findSchemaDrift');

test('the migrations build the schema that the entities describe', async () => {
  expect(await findDrift()).toEqual([]);
});

test('a difference between them is noticed', async () => {
  await server.sql('ALTER TABLE project ADD COLUMN stray text');
  expect(await findDrift()).toEqual([expect.stringContaining('stray')]);
});
