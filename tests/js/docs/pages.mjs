// The pages of the manual, their samples, and the programs that those make up.
// docs/architecture.md has the convention.
import { readdirSync, readFileSync } from 'node:fs';
import { fromRoot } from '../support.mjs';

const names = readdirSync(fromRoot('docs')).filter((name) => name.endsWith('.md'));
export const PAGES = ['README.md', ...names.map((name) => `docs/${name}`)];

export const textOf = (page) => readFileSync(fromRoot(page), 'utf8');

/** A fenced block, or a comment that begins with a language and that readers do not see. */
export const SAMPLE = /^ *(?:```(\w*).*\n([\s\S]*?)^ *```|<!-- (js|c)\n([\s\S]*?)^ *-->)/gm;

/** `line` is that of the opening fence. `file` is the name in a first line such as `// game.js`. */
export function samplesOf(page) {
  const text = textOf(page);
  return [...text.matchAll(SAMPLE)].map((match) => {
    const code = match[2] ?? match[4];
    return {
      page,
      line: text.slice(0, match.index).split('\n').length,
      language: match[1] ?? match[3],
      code,
      file: code.match(/^\/\/ ([\w.-]+\.[jt]s)\n/)?.[1],
    };
  });
}

/** Each sample continues the program before it, unless it matches `opening`. */
export function programsOf(samples, opening) {
  const programs = [];
  for (const sample of samples) {
    if (programs.length === 0 || opening.test(sample.code)) {
      programs.push([]);
    }
    programs.at(-1).push(sample);
  }
  return programs;
}

/**
 * Puts each sample in a block inside the one before, so that it sees earlier names and may declare
 * them again. Every line has the number that it has on the page.
 */
export function nest(samples, edit = (code) => code) {
  let text = '';
  for (const { line, code } of samples) {
    text += `${'\n'.repeat(line - text.split('\n').length)}{\n${edit(code)}`;
  }
  return text + '}'.repeat(samples.length);
}

/** What the comments after the calls that print say, in order. */
export function promisesOf(samples) {
  const calls = /(?:console\.log|printf|puts)\(.*; *\/\/ (.*)/g;
  return samples.flatMap(({ code }) => [...code.matchAll(calls)].map(([, text]) => text));
}
