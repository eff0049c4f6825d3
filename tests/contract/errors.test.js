// Every error code in openapi.yaml can be had from the server, in the form documented.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import {
  assertDocumented,
  assertHeadersDocumented,
  operations,
  schemas,
} from './support/reference.js';
import { startServer } from './support/server.js';

const KEY = 'a-key-for-tests';
const maze = { grid: ['..', '.#'], entry: [0, 0] };
const paths = (changes, headers) => ({
  route: '/v1/paths',
  body: { ...maze, ...changes },
  headers,
});

// Turns make each of nine million cells several states to search.
function slowRequest() {
  const side = 3000;
  const prices = Buffer.alloc(side * side, Buffer.from([3, 1, 4, 1, 5, 9, 2]));
  const data = gzipSync(prices).toString('base64');
  const grid = { width: side, height: side, bits: 8, compression: 'gzip', data };
  const exits = [[side - 1, side - 1]];
  return paths({ grid, exits, costs: 'values', neighbors: 8, turn_cost: 3, time_limit_ms: 5 });
}

// A request for each code, with the settings of the server that refuses it.
const causes = {
  invalid_json: { route: '/v1/paths', body: '{"grid": [[0],]}' },
  invalid_encoding: paths({}, { 'Content-Encoding': 'gzip' }),
  invalid_http: paths({}, { 'Content-Encoding': ['gzip', 'identity'] }),
  unauthorized: { ...paths(), env: { MAZED_API_KEY: KEY } },
  origin_not_allowed: paths({}, { Origin: 'https://example.com' }),
  not_found: { route: '/v1/path', body: maze },
  unknown_grid: paths({ grid: null, grid_id: '0'.repeat(64) }),
  method_not_allowed: { route: '/v1/paths' },
  grid_too_large: { ...paths(), flags: ['--max-cells', '3'] },
  body_too_large: { ...paths({ blocked: Array(999).fill([1, 1]) }), flags: ['--max-body', '1KiB'] },
  unsupported_encoding: paths({}, { 'Content-Encoding': 'br' }),
  invalid_request: paths({ start: [0, 0] }),
  invalid_grid: paths({ grid: ['..', '.'] }),
  unknown_value: paths({ grid: ['.?'] }),
  out_of_bounds: paths({ exits: [[2, 0]] }),
  entry_blocked: paths({ entry: [1, 1] }),
  too_many_paths: paths({ max_paths: 10001 }),
  too_many_queries: {
    route: '/v1/batch',
    body: { grid: maze.grid, queries: Array(2).fill({ op: 'regions' }) },
    flags: ['--max-queries', '1'],
  },
  response_too_large: { ...paths(), flags: ['--max-response', '50'] },
  time_limit: slowRequest(),
  busy: { route: '/readyz', flags: ['--drain-ms', '600000'], stopping: true },
};

const documentedStatus = Object.fromEntries(
  [...schemas.ProblemCode.description.matchAll(/^\| (\d+) \| `(\w+)`/gm)].map(
    ([, status, code]) => [code, Number(status)],
  ),
);

// A signal takes a moment to arrive, and a short time limit may pass in the queue.
async function settledReply(server, cause) {
  const passing = cause.stopping ? 200 : 503;
  let reply = await server.send(cause);
  for (let tries = 0; tries < 100 && reply.status === passing; tries++) {
    await sleep(100);
    reply = await server.send(cause);
  }
  return reply;
}

test('the list of codes, their table and these tests agree', () => {
  assert.deepEqual(Object.keys(documentedStatus), schemas.ProblemCode.enum);
  assert.deepEqual(Object.keys(causes), schemas.ProblemCode.enum);
});

for (const [code, cause] of Object.entries(causes))
  test(code, async (t) => {
    const server = await startServer(t, cause);
    if (cause.stopping) server.terminate();
    const reply = await settledReply(server, cause);
    const status = documentedStatus[code];
    assert.deepEqual([reply.body.code, reply.body.status, reply.status], [code, status, status]);
    assertDocumented(reply);
  });

test('a query with no op fails by itself', async (t) => {
  const server = await startServer(t);
  const reply = await server.send({ route: '/v1/batch', body: { grid: maze.grid, queries: [{}] } });
  assertDocumented(reply);
  const [{ op, error }] = reply.body.results;
  assert.deepEqual([op, error.pointer], [null, '/queries/0/op']);
});

test('the reply limit cuts a list of all paths short, which is no error', async (t) => {
  const server = await startServer(t, { flags: ['--max-response', '1KiB'] });
  const body = { grid: Array(4).fill('....'), entry: [0, 0], exits: [[3, 3]] };
  const reply = await server.send({ route: '/v1/paths/all', body });
  assertDocumented(reply);
  assert.equal(reply.body.truncated_by, 'max_response');
});

test('the key is needed on the routes that say so', async (t) => {
  const server = await startServer(t, { env: { MAZED_API_KEY: KEY } });
  for (const { route, request, security } of operations) {
    const body = request && Object.values(request.examples)[0].value;
    const without = await server.send({ route, body });
    const keyed = await server.send({ route, body, headers: { Authorization: `Bearer ${KEY}` } });
    assertDocumented(without);
    assert.deepEqual(
      [without.status, keyed.status],
      [security?.length === 0 ? 200 : 401, 200],
      route,
    );
  }
});

test('a browser gets the documented headers, and a preflight needs no key', async (t) => {
  const server = await startServer(t, { env: { MAZED_API_KEY: KEY } });
  const headers = { Origin: 'http://localhost:5173' };
  for (const { route } of operations) {
    const preflight = await server.send({ route, method: 'OPTIONS', headers });
    assert.equal(preflight.status, 204, route);
    assertHeadersDocumented(preflight.headers, operations[0].responses[200].headers);
  }
  const reply = await server.send(paths({}, headers));
  assertDocumented(reply);
  assert.equal(reply.headers['access-control-allow-origin'], headers.Origin);
});
