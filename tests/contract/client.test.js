// A client generated from openapi.yaml, with the generator's default options, compiles and works.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { startServer, top } from './support/server.js';

function run(tool, ...words) {
  const options = { cwd: `${top}tests/contract`, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(`node_modules/.bin/${tool}`, words, options);
  assert.equal(status, 0, stdout + stderr);
}

test('a generated TypeScript client calls every route', async (t) => {
  run('openapi-typescript', `${top}openapi.yaml`, '--output', 'generated/api.d.ts');
  run('tsc', '--project', 'client');
  const { callEveryRoute } = await import('./generated/calls.js');
  const server = await startServer(t);
  assert.deepEqual(await callEveryRoute(server.url), {
    '/v1/paths': [0, 1],
    '/v1/paths/all': 2,
    '/v1/flood': 5,
    '/v1/regions': 'invalid_grid',
    '/v1/distances': 3,
    '/v1/batch': 2,
    '/v1/limits': 65535,
    '/healthz': 'ok',
    '/readyz': 'ok',
    '/metrics': true,
    '/openapi.yaml': true,
    '/': 200,
  });
});
