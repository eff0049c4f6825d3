// Clients generated from openapi.yaml, with their generators' default options, compile and work.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { InputData, JSONSchemaInput, quicktype } from 'quicktype-core';
import { operations, propertiesOf, schemas } from './support/reference.js';
import { startServer, top } from './support/server.js';

const here = `${top}tests/contract`;

function run(program, words, input) {
  const options = { cwd: here, encoding: 'utf8', input };
  const { status, stdout, stderr } = spawnSync(program, words, options);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const runTool = (tool, ...words) => run(`node_modules/.bin/${tool}`, words);

// Each shared field changes the answer to its one query.
const sharingBatch = {
  grid: ['....', '....', '..#.', '....'],
  axes: 'xy',
  neighbors: 8,
  corners: 'squeeze',
  agent_size: 2,
  diagonal_cost: 1.25,
  exits: [[2, 0]],
  queries: [{ op: 'paths', entry: [0, 1] }],
};

test('a generated TypeScript client calls every route', async (t) => {
  runTool('openapi-typescript', `${top}openapi.yaml`, '--output', 'generated/api.d.ts');
  runTool('tsc', '--project', 'client');
  const { callEveryRoute } = await import('./generated/calls.js');
  const server = await startServer(t);
  assert.deepEqual(await callEveryRoute(server.url), {
    '/v1/paths': [0, 1],
    '/v1/paths/all': 2,
    '/v1/flood': 5,
    '/v1/regions': 'invalid_grid',
    '/v1/distances': 3,
    '/v1/batch': 2,
    '/v1/grid': 'table',
    '/v1/limits': 65535,
    '/healthz': 'ok',
    '/readyz': 'ok',
    '/metrics': true,
    '/openapi.yaml': true,
    '/': 200,
  });
});

const nameOf = ({ $ref }) => $ref.split('/').at(-1);

async function writePythonModels(names) {
  const input = new JSONSchemaInput();
  const properties = Object.fromEntries(
    names.map((name) => [name, { $ref: `#/components/schemas/${name}` }]),
  );
  const schema = JSON.stringify({ type: 'object', properties, components: { schemas } });
  await input.addSource({ name: 'Bodies', schema });
  const inputData = new InputData();
  inputData.addInput(input);
  const { lines } = await quicktype({ inputData, lang: 'python' });
  mkdirSync(`${here}/generated`, { recursive: true });
  writeFileSync(`${here}/generated/models.py`, lines.join('\n'));
}

test('requests and replies come through generated Python models unchanged', async (t) => {
  const server = await startServer(t);
  const bodies = [{ BatchRequest: sharingBatch }];
  for (const { route, request, responses } of operations.filter((each) => each.request))
    for (const { value: body } of Object.values(request.examples)) {
      const reply = await server.send({ route, body });
      const schema = responses[200].content[reply.type]?.schema;
      bodies.push({ [nameOf(request.schema)]: body, ...(schema && { [nameOf(schema)]: reply.body }) });
    }
  await writePythonModels([...new Set(bodies.flatMap(Object.keys))]);
  const printed = run('/usr/bin/python3', ['-B', 'client/round_trip.py'], JSON.stringify(bodies));
  assert.deepEqual(JSON.parse(printed), bodies);
});

// As the models of many generators do.
function withDefaults(schema, body) {
  const fields = Object.entries(propertiesOf(schema)).filter(([, field]) => 'default' in field);
  return { ...Object.fromEntries(fields.map(([name, field]) => [name, field.default])), ...body };
}

test('filling in every default changes no answer', async (t) => {
  const server = await startServer(t);
  const querySchema = (op) =>
    schemas.BatchQuery.oneOf.find((each) => propertiesOf(each).op.const === op);
  for (const { route, request } of operations.filter((each) => each.request)) {
    const examples = Object.values(request.examples).map(({ value }) => value);
    for (const body of route === '/v1/batch' ? [...examples, sharingBatch] : examples) {
      const filled = withDefaults(request.schema, body);
      filled.queries &&= body.queries.map((query) => withDefaults(querySchema(query.op), query));
      const plain = await server.send({ route, body });
      assert.deepEqual((await server.send({ route, body: filled })).body, plain.body);
    }
  }
});

test('no field that a batch can share has a default in its queries', () => {
  const shared = Object.keys(propertiesOf(schemas.BatchRequest));
  for (const query of schemas.BatchQuery.oneOf.map(propertiesOf))
    for (const name of shared) assert.equal(query[name]?.default, undefined, name);
});

test('limits, counts and costs have room in a typed language', () => {
  for (const limit of Object.values(schemas.Limits.properties)) assert.equal(limit.format, 'int64');
  assert.equal(schemas.Count.format, 'int64');
  const narrow = [];
  JSON.stringify(schemas, (name, schema) => {
    if (schema?.type === 'number' && schema.format !== 'double') narrow.push(name);
    return schema;
  });
  assert.deepEqual(narrow, []);
});
