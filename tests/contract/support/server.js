// A real mazed on a free port, and requests to it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const top = fileURLToPath(new URL('../../../', import.meta.url));

function announcedUrl(child) {
  return new Promise((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => {
      const url = line.match(/http:\/\/[\d.]+:\d+/);
      if (url) resolve(url[0]);
    });
    child.on('error', reject);
    child.on('exit', (status) => reject(new Error(`mazed exited with status ${status}`)));
  });
}

// Unlike fetch, node:http lets a test choose every header.
async function send(url, { route, body, method = body === undefined ? 'GET' : 'POST', headers }) {
  const outgoing = request(url + route, { method, headers, agent: false });
  outgoing.end(typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
  const [reply] = await once(outgoing, 'response');
  const type = reply.headers['content-type']?.split(';')[0];
  const content = await text(reply);
  return {
    route,
    method: method.toLowerCase(),
    status: reply.statusCode,
    headers: reply.headers,
    type,
    body: content && type.endsWith('json') ? JSON.parse(content) : content,
  };
}

// The server sees only the variables in `env`, and lives as long as `test`.
export async function startServer(test, { flags = [], env = {} } = {}) {
  const child = spawn(`${top}build/mazed`, ['--port', '0', ...flags], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  test.after(() => child.kill('SIGKILL'));
  const url = await announcedUrl(child);
  return { url, send: (asked) => send(url, asked), terminate: () => child.kill('SIGTERM') };
}
