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
import { PNG_SIGNATURE, startServer } from './support/server.js';

const grid = ['00100', '01000', '00010', '00000'];
const text = grid.join('\n');
const entry = [2, 1];
const routes = operations.filter(({ request }) => request);
const batchQueries = schemas.BatchQuery.oneOf.map(propertiesOf);
const allFields = new Set(
  routes.flatMap(({ request }) => Object.keys(propertiesOf(request.schema))),
);

const valueSets = [[0], ['0', { min: 5 }], { min: 0, max: 0 }];

const rows = grid.map((row) => [...row].map(Number));
const layers = [{ type: 'tilelayer', name: 'ground', width: 5, height: 4, data: rows.flat() }];
const files = {
  characters: text,
  table: rows.join('\n'),
  array: JSON.stringify(rows),
  posts: `+-+-+\n${'|   |\n+ + +\n'.repeat(3)}`,
  movingai: `type octile\nheight 3\nwidth 2\nmap\n.@\n..\n..\n`,
  tiled: JSON.stringify({ type: 'map', orientation: 'orthogonal', width: 5, height: 4, layers }),
  picture: 'P2 3 3 255\n0 255 0\n0 255 0\n0 255 0\n',
};

// Values to try where the schema does not list them all.
const samples = {
  agent_size: [2],
  blocked: [[[3, 3]]],
  costs: [{ 1: 2.5 }, 'values'],
  diagonal_cost: [1.5],
  directions: ['RLDU', 'CZEQRLDU', 'CZEQRL'],
  entry: [[0, 0]],
  exits: ['border', 'doors', [[0, 4]], { value: 1 }],
  file: [text, `data:text/plain;base64,${btoa(text)}`],
  grid: [text],
  ignore: valueSets,
  keep_away: [{ distance: 2, cost: 1.5 }],
  labels: [true, false, 'packed'],
  layer: ['ground'],
  links: [[{ from: [0, 0], to: [3, 4] }], [{ from: [2, 2], to: [0, 4], cost: 0, both_ways: false }]],
  max_cost: [2.5],
  max_paths: [2],
  max_regions: [1],
  max_steps: [3],
  min_line: [3],
  min_size: [2],
  one_way: [{ 1: 'UR' }],
  open: valueSets,
  queries: [[]],
  radius: [0.5],
  set: [[[0, 0, 1], [0, 4, null]]],
  sides: [{ walls: 'URDL' }, { openings: 'UDRL' }],
  time_limit_ms: [5000, 1e9],
  tolerance: [1],
  turn_cost: [0.5],
  values: valueSets,
  walls: [[1], { min: 1 }],
  within: [1.5],
};

// What a value needs beside it to be allowed, or to have an effect.
function companions(route, name, value) {
  if (route === '/v1/distances' && (name === 'exits' || name === 'flow'))
    return { entry: undefined, exits: [[0, 4]] };
  if (name === 'file') return { grid: undefined };
  if (name === 'form') return { grid: undefined, file: files[value ?? 'table'] };
  if (name === 'layer') return { grid: undefined, file: files.tiled };
  if (value === 6) return { hex: 'odd-r' };
  if (value === 'CZEQRL') return { hex: 'odd-r', ...companions(route, name) };
  if (name === 'trace' || (name === 'directions' && route !== '/v1/paths/all'))
    return { search: 'bfs' };
  if (value === 'values' && !['/v1/batch', '/v1/grid'].includes(route)) return { entry: [1, 1] };
  if (['sides', 'wrap'].includes(name) && route.startsWith('/v1/paths')) return { exits: [[0, 4]] };
  if (name === 'radius' && value > 1) return { walls: [] };
  if (name === 'closest' || name === 'within') return { exits: [[1, 1]] };
  return name === 'corners' || name === 'diagonal_cost' ? { neighbors: 8 } : {};
}

function valuesToTry(name, field) {
  const values = field.enum ?? (field.type === 'boolean' ? [true, false] : samples[name]);
  assert(values, `add samples of ${name}`);
  const bounds = name === 'time_limit_ms' ? [] : [field.minimum, field.maximum];
  return [...values, ...bounds.filter((bound) => bound !== undefined)];
}

function assertDrawn({ type, body }, draw) {
  assert.equal(type, draw === 'png' ? 'image/png' : 'text/plain');
  assert(draw === 'png' ? body.startsWith(PNG_SIGNATURE) : body.split('\n').length === 5, body);
}

function describeRoute(server, { route, request }) {
  const fields = propertiesOf(request.schema);
  const op = route.replace('/v1/', '');
  const isQuery = batchQueries.some((query) => query.op.const === op);
  const queries = [
    { op: 'distances', entry: [1, 0], open: [0], costs: { 0: 2 } },
    { op: 'paths', entry, exits: [[0, 4]] },
  ];
  const least = { grid, ...(fields.entry && { entry }), ...(fields.queries && { queries }) };
  const send = (changes) => server.send({ route, body: { ...least, ...changes } });

  async function accept(changes) {
    const body = JSON.parse(JSON.stringify({ ...least, ...changes }));
    assertMatches(request.schema, body);
    const reply = await send(changes);
    assert.equal(reply.status, 200, `${JSON.stringify(body)}: ${reply.body.detail}`);
    assertDocumented(reply);
    if (body.draw) assertDrawn(reply, body.draw);
    else if (isQuery && body.grid && !('keep' in body)) await acceptInBatch(body, reply.body);
    return reply.body;
  }

  async function acceptInBatch({ grid: shared, ...query }, alone) {
    const body = { grid: shared, queries: [{ op, ...query }] };
    assertMatches(schemas.BatchRequest, body);
    const reply = await server.send({ route: '/v1/batch', body });
    assertDocumented(reply);
    assert.deepEqual(reply.body.results, [{ op, ...alone }]);
  }

  async function refuse(name, value) {
    const { body } = await send({ [name]: value });
    const { code, pointer } = body.results?.find(({ error }) => error)?.error ?? body;
    assert.deepEqual([code, pointer], ['invalid_request', `/${name}`], `${name}: ${value}`);
  }

  return { route, fields, least, send, accept, refuse };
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

function formOf({ file, ...fields }) {
  const form = new FormData();
  form.set('file', new Blob([file]));
  for (const [name, value] of Object.entries(fields))
    if (value) form.set(name, typeof value === 'string' ? value : JSON.stringify(value));
  return form;
}

for (const operation of routes)
  test(`the fields of ${operation.route}`, async (t) => {
    const server = await startServer(t);
    const subject = describeRoute(server, operation);
    const { grid_id: idField, ...fields } = subject.fields;
    for (const [name, field] of Object.entries(fields))
      await t.test(name, () => checkField(subject, name, field));

    await t.test('grid_id', async () => {
      const { grid_id } = await subject.accept({ keep: true });
      assertMatches(idField, grid_id);
      await subject.accept({ grid: undefined, grid_id });
    });

    await t.test('a form is answered as the same request in JSON', async () => {
      const asked = { ...subject.least, grid: undefined, file: files.table, axes: 'rc' };
      const reply = await server.send({ route: operation.route, body: formOf(asked) });
      assertMatches(operation.requestBody.content['multipart/form-data'].schema, asked);
      assert.deepEqual(reply.body, await subject.accept(asked));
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
