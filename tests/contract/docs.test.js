// The examples in the manual print what it shows.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { readPage } from './support/markdown.js';
import { startServer, top } from './support/server.js';

const SHOWN_ADDRESS = 'localhost:8080';
const MANUAL = ['docs/api.md', 'docs/recipes.md'];

const interpreters = {
  sh: ['bash', '-euo', 'pipefail', '-c'],
  js: [process.execPath, '--input-type=module', '--eval'],
  python: ['/usr/bin/python3', '-c'],
};

const pageAt = (path) => readPage(readFileSync(top + path, 'utf8'));

// Both `mazed` and `build/mazed` work there.
function makeDirectory(t, files) {
  const directory = mkdtempSync(`${tmpdir()}/mazed-docs-`);
  t.after(() => rmSync(directory, { recursive: true }));
  symlinkSync(`${top}build`, `${directory}/build`);
  for (const { file, code } of files) writeFileSync(`${directory}/${file}`, code);
  return { cwd: directory, env: { PATH: `${top}build:${process.env.PATH}` } };
}

async function outputOf({ language, code }, server, place) {
  assert(
    code.includes(SHOWN_ADDRESS) || code.includes('mazed solve'),
    `an example must call ${SHOWN_ADDRESS} or mazed solve`,
  );
  const [interpreter, ...words] = interpreters[language];
  const program = code.replaceAll(SHOWN_ADDRESS, new URL(server.url).host);
  const running = promisify(execFile)(interpreter, [...words, program], place);
  running.child.stdin.end();
  return (await running).stdout;
}

for (const path of ['README.md', ...MANUAL])
  test(`the examples of ${path}`, async (t) => {
    const { examples, files } = pageAt(path);
    if (examples.length === 0) return t.skip('the page has none');
    const server = await startServer(t);
    const place = makeDirectory(t, files);
    for (const { program, output } of examples)
      await t.test(program.heading, async () => {
        const read = output.language === 'json' ? JSON.parse : String;
        assert.deepEqual(read(await outputOf(program, server, place)), read(output.code));
      });
  });

test('the manual has no code that is not run', () => {
  for (const path of MANUAL) {
    const { examples, unchecked } = pageAt(path);
    assert.notEqual(examples.length, 0, path);
    assert.deepEqual(unchecked, [], path);
  }
});
