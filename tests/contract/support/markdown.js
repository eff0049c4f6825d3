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

export function readPage(markdown) {
  const blocks = blocksOf(markdown);
  const examples = blocks
    .map((program, index) => ({ program, output: blocks[index + 1] }))
    .filter(({ program, output }) => program.heading === output?.heading)
    .filter(({ program, output }) => isProgram(program) && isOutput(output));
  const run = examples.flatMap(({ program, output }) => [program, output]);
  return {
    examples,
    files: blocks.filter(({ file }) => file),
    unchecked: blocks.filter((block) => !block.file && !run.includes(block)),
  };
}
