import type { Manifest } from '../files/manifests.ts';
import type { ConfigOptions } from './kubeconfig.ts';

export interface TargetOptions extends ConfigOptions {
  namespace?: string;
  allNamespaces?: boolean;
  selector?: string;
  filename?: string[];
  output?: 'json';
}

/** The objects that a command line asks for. */
export interface Selection {
  named: { type: string; name: string }[];
  labelled?: { types: string[]; selector: string; allNamespaces?: boolean };
  manifests: Manifest[];
  namespace?: string;
}

function parseNames(words: string[]): Selection['named'] {
  const [first = '', ...rest] = words;
  const spelledOut = first.includes('/') || rest.length === 0 ? words : rest.map((name) => `${first}/${name}`);
  return spelledOut.map((word) => {
    const [type, name, extra] = word.split('/');
    if (!type || !name || extra !== undefined) throw new Error(`"${word}" is not TYPE/NAME, such as database/orders.`);
    return { type, name };
  });
}

export function selectionOf(words: string[], options: TargetOptions, manifests: Manifest[]): Selection {
  const { namespace, allNamespaces, selector, filename } = options;
  if (selector !== undefined) {
    const [types = '', extra] = words;
    if (!types || types.includes('/') || extra || filename) {
      throw new Error('-l goes with one TYPE and no names or files, as in: database -l team=shop');
    }
    return { named: [], labelled: { types: types.split(','), selector, allNamespaces }, manifests, namespace };
  }
  if (allNamespaces) throw new Error('-A goes with TYPE -l SELECTOR, as a name means one object in one namespace.');
  if (words.length === 0 && !filename) throw new Error('name an object: TYPE/NAME, TYPE -l SELECTOR or -f FILE.');
  return { named: parseNames(words), manifests, namespace };
}
