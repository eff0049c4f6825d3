// Finds the examples of a Markdown page: a program, then its output, under one heading.
const PROGRAM_LANGUAGES = ['js', 'python'];
const OUTPUT_LANGUAGES = ['json', 'text'];

// A fence such as ```json file=level.json holds a file for the programs to read.
function blocksOf(markdown) {
  const blocks = [];
  let heading;
  const headingsAndBlocks = /^#+ (?<title>.*)$|^```(?<info>.*)\n(?<code>[^]*?)^```$/gm;
  for (const { groups } of markdown.matchAll(headingsAndBlocks)) {
    heading = groups.title ?? heading;
    if (groups.title) continue;
    const [language, file] = groups.info.split(' file=');
    blocks.push({ heading, language, file, code: groups.code });
  }
  return blocks;
}

const isProgram = ({ language, code }) =>
  language === 'sh' ? /^curl |mazed solve /.test(code) : PROGRAM_LANGUAGES.includes(language);

const isOutput = ({ language, file }) => !file && OUTPUT_LANGUAGES.includes(language);

// A command that writes a picture needs no output shown.
const pictureOf = ({ code }) => code.match(/ -o (\S+\.png)/)?.[1];

function exampleOf(program, next) {
  const shown = next?.heading === program.heading && isOutput(next);
  return { program, output: shown ? next : undefined, picture: pictureOf(program) };
}

const anchorOf = (title) => `#${title.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-')}`;

export function readPage(markdown) {
  const blocks = blocksOf(markdown);
  const examples = blocks
    .map((block, index) => exampleOf(block, blocks[index + 1]))
    .filter(({ program, output, picture }) => isProgram(program) && (output || picture));
  const run = examples.flatMap(({ program, output }) => [program, output]);
  const prose = markdown.replace(/^```[^]*?^```$/gm, '');
  return {
    examples,
    links: prose.match(/(?<=\]\()[^):\s]+(?=\))/g) ?? [],
    anchors: (prose.match(/(?<=^#+ ).*/gm) ?? []).map(anchorOf),
    files: blocks.filter(({ file }) => file),
    unchecked: blocks.filter((block) => !block.file && !run.includes(block)),
  };
}
