// Changes to the bundle that keep its meaning and make V8 run it faster, so that the source need not show them.

import { readFileSync } from 'node:fs';
import { parse } from 'acorn';
import { make, simple as walk } from 'acorn-walk';
import { transform } from 'esbuild';

const treeOf = (code) => parse(code, { ecmaVersion: 'latest', sourceType: 'module' });

/**
 * Node 20 makes a new hidden class each time it runs `{ ...a, b }`, which is ten times slower than the same with another
 * spread in front, and costs a tenth of a call. Node 24 does not need this.
 */
export const cheapenSpreads = {
  name: 'cheapen-spreads',
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      let { code } = await transform(readFileSync(path), { loader: 'ts', sourcefile: path });
      const starts = [];
      walk(treeOf(code), {
        ObjectExpression({ properties: [first, second] }) {
          if (second && first.type === 'SpreadElement') starts.push(first.start);
        },
      });
      for (const at of starts.sort((a, b) => b - a)) code = `${code.slice(0, at)}...null, ${code.slice(at)}`;
      return { contents: code };
    });
  },
};

/** esbuild turns each top-level `const` into a `var`, which V8 has to load and check at every use. */
export function withConstants(code) {
  const tree = treeOf(code);
  const writes = new Map();
  const noteWrite = ({ name }) => writes.set(name, (writes.get(name) ?? 0) + 1);
  const noteLoop = ({ left }) => noteWrite(left);
  walk(tree, {
    VariablePattern: noteWrite,
    UpdateExpression: ({ argument }) => noteWrite(argument),
    ForInStatement: noteLoop,
    ForOfStatement: noteLoop,
  });
  // A `var` may be read before it is set, as in `var Enum = make(Enum || {})`.
  const firstReads = new Map();
  const noteRead = ({ name, start }) => firstReads.set(name, Math.min(start, firstReads.get(name) ?? start));
  walk(tree, { Identifier: noteRead }, make({ Function() {} }));
  const isConstant = ({ id, init, end }) => init && writes.get(id.name) === 1 && !(firstReads.get(id.name) < end);
  const starts = tree.body
    .filter(({ kind, declarations }) => kind === 'var' && declarations.every(isConstant))
    .map(({ start }) => start);
  return [0, ...starts].map((start, i) => code.slice(i === 0 ? 0 : start + 'var'.length, starts[i])).join('const');
}
