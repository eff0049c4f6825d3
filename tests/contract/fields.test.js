// Each route takes the fields, choices, bounds and defaults that openapi.yaml gives it, and no others.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertDocumented,
  assertMatches,
  operations,
  propertiesOf,
  schemas,
} from './support/reference.js';
import { startServer } from './support/server.js';

const grid = ['00100', '01000', '00010', '00000'];
const entry = [2, 1];
const routes = operations.filter(({ request }) => request);
const allFields = new Set(
  routes.flatMap(({ request }) => Object.keys(propertiesOf(request.schema))),
);

const valueSets = [[0], ['0', { min: 5 }], { min: 0, max: 0 }];

// Values to try where the schema does not list them all.
const samples = {
  agent_size: [2],
  blocked: [[[3, 3]]],
  costs: [{ 1: 2.5 }, 'values'],
  directions: ['RLDU', 'CZEQRLDU'],
  entry: [[0, 0]],
  exits: ['border', [[0, 4]], { value: 1 }],
  grid: [grid.join('\n')],
  ignore: valueSets,
  max_cost: [2.5],
  max_paths: [2],
  max_regions: [1],
  max_steps: [3],
  min_line: [3],
  min_size: [2],
  open: valueSets,
  queries: [[]],
  time_limit_ms: [5000, 1e9],
  tolerance: [1],
  turn_cost: [0.5],
  values: valueSets,
  walls: [[1], { min: 1 }],
};

// What a value needs beside it to be allowed, or to have an effect.
function companions(route, name, value) {
  if (route === '/v1/distances' && (name === 'exits' || name === 'flow'))
    return { entry: undefined, exits: [[0, 4]] };
  if (name === 'trace' || (name === 'directions' && route !== '/v1/paths/all'))
    return { search: 'bfs' };
  if (value === 'values') return { entry: route === '/v1/batch' ? undefined : [1, 1] };
  if (name === 'closest') return { exits: [[1, 1]] };
  return name === 'corners' ? { neighbors: 8 } : {};
}

function valuesToTry(name, field) {
  const values = field.enum ?? (field.type === 'boolean' ? [true, false] : samples[name]);
  assert(values, `add samples of ${name}`);
  const bounds = name === 'time_limit_ms' ? [] : [field.minimum, field.maximum];
  return [...values, ...bounds.filter((bound) => bound !== undefined)];
}

function describeRoute(server, { route, request }) {
  const fields = propertiesOf(request.schema);
  const queries = [{ op: 'distances', entry: [1, 0], open: [0], costs: { 0: 2 } }];
  const least = { grid, ...(fields.entry && { entry }), ...(fields.queries && { queries }) };
  const send = (changes) => server.send({ route, body: { ...least, ...changes } });

  async function accept(changes) {
    const body = JSON.parse(JSON.stringify({ ...least, ...changes }));
    assertMatches(request.schema, body);
    const reply = await send(changes);
    assert.equal(reply.status, 200, `${JSON.stringify(body)}: ${reply.body.detail}`);
    assertDocumented(reply);
    if (!fields.queries && body.grid && !('keep' in body)) await acceptInBatch(body, reply.body);
    return reply.body;
  }

  async function acceptInBatch({ grid: shared, ...query }, alone) {
    const op = route.replace('/v1/', '');
    const body = { grid: shared, queries: [{ op, ...query }] };
    assertMatches(schemas.BatchRequest, body);
    const reply = await server.send({ route: '/v1/batch', body });
    assertDocumented(reply);
    assert.deepEqual(reply.body.results, [{ op, ...alone }]);
  }

  async function refuse(name, value) {
    const { body } = await send({ [name]: value });
    assert.deepEqual(
      [body.code, body.pointer],
      ['invalid_request', `/${name}`],
      `${name}: ${value}`,
    );
  }

  return { route, fields, send, accept, refuse };
}

async function checkField({ route, send, accept, refuse }, name, field) {
  for (const value of valuesToTry(name, field))
    await accept({ ...companions(route, name, value), [name]: value });
  if ('minimum' in field) await refuse(name, field.minimum - 1);
  if ('maximum' in field) await refuse(name, field.maximum + 1);

  const replyTo = async (value) => (await send({ ...companions(route, name), [name]: value })).body;
  const absent = await replyTo(undefined);
  assert.deepEqual(await replyTo(null), absent, 'null differs from absent');
  if ('default' in field)
    assert.deepEqual(await replyTo(field.default), absent, 'the default differs from absent');
}

for (const operation of routes)
  test(`the fields of ${operation.route}`, async (t) => {
    const subject = describeRoute(await startServer(t), operation);
    const { grid_id: idField, ...fields } = subject.fields;
    for (const [name, field] of Object.entries(fields))
      await t.test(name, () => checkField(subject, name, field));

    await t.test('grid_id', async () => {
      const { grid_id } = await subject.accept({ keep: true });
      assertMatches(idField, grid_id);
      await subject.accept({ grid: undefined, grid_id });
    });

    await t.test('the fields of other routes are refused', async () => {
      for (const name of [...allFields].filter((other) => !(other in subject.fields)))
        await subject.refuse(name, 1);
    });
  });

test('long lists are cut at the documented defaults', async (t) => {
  const server = await startServer(t);
  const post = async (route, body) => (await server.send({ route, body })).body;
  const { paths } = await post('/v1/paths', { grid: Array(3).fill('.'.repeat(99)), entry: [1, 1] });
  const { regions } = await post('/v1/regions', { grid: 'ab'.repeat(999) });
  assert.equal(paths.length, schemas.MaxPaths.default);
  assert.equal(regions.length, schemas.MaxRegions.default);
});

test('a request id is sent back if it has the documented form', async (t) => {
  const server = await startServer(t);
  const form = new RegExp(schemas.RequestId.pattern);
  for (const id of ['a-Z_0.9:=+/', 'x'.repeat(128), 'x'.repeat(129), 'two words']) {
    const reply = await server.send({ route: '/healthz', headers: { 'X-Request-Id': id } });
    assertDocumented(reply);
    assert.equal(reply.headers['x-request-id'] === id, form.test(id), id);
  }
});
