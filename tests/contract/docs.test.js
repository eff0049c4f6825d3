// The examples in the manual print what it shows.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { readPage } from './support/markdown.js';
import { PNG_SIGNATURE, startServer, top } from './support/server.js';

const SHOWN_ADDRESS = 'localhost:8080';
const PAGES = ['README.md', ...readdirSync(`${top}docs`).map((name) => `docs/${name}`)].filter(
  (path) => path.endsWith('.md'),
);
// These also show how to build, deploy and measure, which other tests do.
const BEYOND_THE_API = /README|architecture|library|operations|performance|playground/;

const interpreters = {
  sh: ['bash', '-euo', 'pipefail', '-c'],
  js: [process.execPath, '--input-type=module', '--eval'],
  python: ['/usr/bin/python3', '-c'],
};

const pageAt = (path) => readPage(readFileSync(top + path, 'utf8'));

// Both `mazed` and `build/mazed` work there, and it holds maze.jpg, maze.png and maze.txt.
function makeDirectory(t, files) {
  const directory = mkdtempSync(`${tmpdir()}/mazed-docs-`);
  t.after(() => rmSync(directory, { recursive: true }));
  for (const name of ['build', 'docs']) symlinkSync(top + name, `${directory}/${name}`);
  cpSync(`${top}tests/contract/mazes`, directory, { recursive: true });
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

async function checkExample({ program, output, picture }, server, place) {
  const written = `${place.cwd}/${picture}`;
  if (picture) rmSync(written, { force: true });
  const printed = await outputOf(program, server, place);
  const read = output?.language === 'json' ? JSON.parse : String;
  if (output) assert.deepEqual(read(printed), read(output.code));
  if (picture) assert.equal(readFileSync(written, 'latin1').slice(0, 8), PNG_SIGNATURE);
}

for (const path of PAGES.filter((each) => pageAt(each).examples.length > 0))
  test(`the examples of ${path}`, async (t) => {
    const { examples, files } = pageAt(path);
    const server = await startServer(t);
    const place = makeDirectory(t, files);
    for (const example of examples)
      await t.test(example.program.heading, () => checkExample(example, server, place));
  });

test('the guide has no code that is not run', () => {
  for (const path of PAGES.filter((each) => !BEYOND_THE_API.test(each))) {
    const { examples, unchecked } = pageAt(path);
    assert.notEqual(examples.length, 0, path);
    assert.deepEqual(unchecked, [], path);
  }
});

test('links within the manual lead to a file, and to a heading in it', () => {
  for (const path of PAGES)
    for (const link of pageAt(path).links) {
      const { pathname, hash } = new URL(link, `file:///${path}`);
      assert(existsSync(top + pathname), `${path} links to ${link}`);
      assert(!hash || pageAt(pathname).anchors.includes(hash), `${path} links to ${link}`);
    }
});
