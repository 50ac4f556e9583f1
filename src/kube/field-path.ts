import type { Path } from '../util/json.ts';

const STEP = /\.?([^.[\]]+)|\[(\d+)\]|\["((?:[^"\\]|\\.)*)"\]|\[([^\]"]+)\]/y;

/** Reads Crossplane's field path notation, such as `a.b[0]["example.org/c"]`. Undefined if it is malformed. */
export function parsePath(text: string): Path | undefined {
  const path: (string | number)[] = [];
  STEP.lastIndex = 0;
  while (STEP.lastIndex < text.length) {
    const step = STEP.exec(text);
    if (!step) return undefined;
    const [, plain, index, quoted, bare] = step;
    path.push(index !== undefined ? Number(index) : (plain ?? bare ?? quoted?.replace(/\\(.)/gs, '$1') ?? ''));
  }
  return path.length > 0 ? path : undefined;
}

export function formatPath(path: Path): string {
  let text = '';
  for (const step of path) {
    if (typeof step === 'number') text += `[${step}]`;
    else if (/^[\w$-]+$/.test(step)) text += text ? `.${step}` : step;
    else text += `["${step.replace(/["\\]/g, '\\$&')}"]`;
  }
  return text;
}

export const startsWith = (path: Path, prefix: Path): boolean => prefix.every((step, i) => path[i] === step);
