// The examples in openapi.yaml are what the server does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertDocumented,
  assertMatches,
  faultOf,
  operations,
  resolve,
  responseFor,
  schemas,
  source,
} from './support/reference.js';
import { startServer } from './support/server.js';

// The machine that the example of /v1/limits describes.
const EXAMPLE_MACHINE = ['--workers', '2', '--max-memory', '1GiB'];

const shownReplies = operations.flatMap(({ responses }) =>
  Object.values(responses)
    .flatMap((response) => Object.values(resolve(response).content))
    .flatMap(({ schema, examples = {} }) =>
      Object.values(examples).map((example) => ({ schema, example })),
    ),
);

function objectsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  const inner = Object.values(value).flatMap(objectsIn);
  return Array.isArray(value) ? inner : [value, ...inner];
}

test('each example gets the reply shown under its name', async (t) => {
  const server = await startServer(t, { flags: EXAMPLE_MACHINE });
  const unseen = new Set(shownReplies.map(({ example }) => example));
  const assertShown = (reply, example) => {
    assert(example, `no reply is shown for ${JSON.stringify(reply.body)}`);
    assert.deepEqual(reply.body, example.value);
    unseen.delete(example);
  };
  const examplesFor = (reply) => responseFor(reply).content[reply.type].examples ?? {};

  for (const { route, request } of operations.filter(({ request }) => request))
    for (const [name, { value: body }] of Object.entries(request.examples))
      await t.test(`POST ${route}: ${name}`, async () => {
        assertMatches(request.schema, body);
        const reply = await server.send({ route, body });
        assertDocumented(reply);
        assertShown(reply, examplesFor(reply)[name]);
      });

  for (const { route } of operations.filter(({ request }) => !request))
    await t.test(`GET ${route}`, async () => {
      const reply = await server.send({ route });
      assert.equal(reply.status, 200);
      assertDocumented(reply);
      for (const example of Object.values(examplesFor(reply))) assertShown(reply, example);
    });

  assert.deepEqual([...unseen], [], 'no request leads to these replies');
});

test('each example of a grid is read as two rows of two, with a top right cell of its own', async (t) => {
  const server = await startServer(t);
  for (const grid of schemas.Grid.oneOf.flatMap((form) => resolve(form).examples)) {
    assertMatches(schemas.Grid, grid);
    const { body } = await server.send({ route: '/v1/flood', body: { grid, entry: [0, 1] } });
    assert.deepEqual([body.rows, body.cols, body.cells], [2, 2, [[0, 1]]], JSON.stringify(grid));
  }
});

test('the schemas reject an undocumented field anywhere in a reply', () => {
  for (const { schema, example } of shownReplies) {
    const reply = structuredClone(example.value);
    for (const object of objectsIn(reply)) {
      object.undocumented = 1;
      assert(faultOf(schema, reply), JSON.stringify(reply));
      delete object.undocumented;
    }
  }
});

test('the server serves this very reference', async (t) => {
  const server = await startServer(t);
  const { body } = await server.send({ route: '/openapi.yaml' });
  assert(body === source, 'build/mazed holds another openapi.yaml');
});
