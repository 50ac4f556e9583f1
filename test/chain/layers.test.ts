import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const CHAIN = new URL('../../src/chain/', import.meta.url);
const page = readFileSync(new URL('../../docs/contributing.md', import.meta.url), 'utf8');
const order = [...page.matchAll(/^\| `(\w+)\/` \|/gm)].map(([, folder]) => folder);

it("the contributors' page lists every folder of the chain", () => {
  const folders = readdirSync(CHAIN).filter((name) => !name.endsWith('.ts'));
  expect(order.toSorted()).toEqual(folders.toSorted());
});

it.each(order)('%s/ imports from no folder that is listed after it', (folder) => {
  const later = order.slice(order.indexOf(folder) + 1);
  const offenders = readdirSync(new URL(folder, CHAIN)).filter((file) => {
    const source = readFileSync(new URL(`${folder}/${file}`, CHAIN), 'utf8');
    return later.some((other) => source.includes(`from '../${other}/`));
  });
  expect(offenders).toEqual([]);
});
