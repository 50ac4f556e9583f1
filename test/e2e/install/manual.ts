import { readFileSync } from 'node:fs';
import { parseObjects } from '../../../testbed/examples/example.ts';

/** The code blocks under one heading of docs/install.md, so that the test runs what a reader would copy. */
export function section(heading: string) {
  const text = readFileSync('docs/install.md', 'utf8')
    .split(/^## /m)
    .find((part) => part.startsWith(`${heading}\n`));
  if (!text) throw new Error(`docs/install.md has no section "${heading}".`);
  const blocks = (language: string) =>
    [...text.matchAll(/^ *```(\w+)\n(.*?)^ *```$/gms)]
      .filter((match) => match[1] === language)
      .map((match) => match[2]);
  return {
    yaml: blocks('yaml'),
    objects: blocks('yaml').flatMap(parseObjects).flat(),
    commands: blocks('sh').join(''),
    /** The tagged package that the section names. */
    package: /registry\.example\.org\/[\w/-]+:v[\d.]+/.exec(text)?.[0] ?? '',
  };
}
