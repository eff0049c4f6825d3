// A real mazed on a free port, and requests to it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const top = fileURLToPath(new URL('../../../', import.meta.url));

export const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n';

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

async function encoded(body) {
  if (!(body instanceof FormData))
    return { bytes: typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body };
  const form = new Response(body);
  return { bytes: await buffer(form.body), headers: Object.fromEntries(form.headers) };
}

// Unlike fetch, node:http lets a test choose every header. A picture comes as a character a byte.
async function send(url, { route, body, method = body === undefined ? 'GET' : 'POST', headers }) {
  const sent = await encoded(body);
  const options = { method, headers: { ...sent.headers, ...headers }, agent: false };
  const outgoing = request(url + route, options);
  outgoing.end(sent.bytes);
  const [reply] = await once(outgoing, 'response');
  const type = reply.headers['content-type']?.split(';')[0];
  const content = (await buffer(reply)).toString(type === 'image/png' ? 'latin1' : 'utf8');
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
