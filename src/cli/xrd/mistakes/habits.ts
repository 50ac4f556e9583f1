import { type ASTNode, parse } from '../../../cel/parse.ts';
import { attempt, isFailure } from '../../../cel/values.ts';
import { scan } from '../../../input/template/scan.ts';
import { asString, getPath, type Json, type JsonObject, type Path } from '../../../util/json.ts';
import type { Manifest } from '../../files/manifests.ts';
import type { Locals } from './expression.ts';
import type { Finding } from './finding.ts';
import { scopeOf } from './kinds.ts';
import type { Examined, TemplateWalk } from './templates.ts';

const OBSERVED = ['observed', 'required', 'xr.status', 'claim.status', 'desiredXr.status'];

const readsObserved = ({ reads }: Examined): boolean => OBSERVED.some((name) => reads.has(name));

/** An entry of `resources`, with what its `forEach` goes through. */
export interface Entry {
  entry: Json;
  at: Path;
  range?: Examined;
  locals: Locals;
}

/** The tests that `&&` joins in a `when`, each as a template of its own. Any of them can make it false. */
function testsIn(when: Json): Json[] {
  const [piece] = typeof when === 'string' ? scan(when) : [];
  if (typeof piece !== 'object') return [when];
  const split = (node: ASTNode): string[] =>
    node.op === '&&' ? node.args.flatMap(split) : [`\${${piece.source.slice(node.start, node.end)}}`];
  const tree = attempt(() => parse(piece.source));
  return isFailure(tree) ? [] : split(tree);
}

/** A test of observed data means "not yet", which needs no `whenFalse`. One of the user's intent can turn false. */
export function whenFindings({ entry, at, range, locals }: Entry, walk: TemplateWalk): Finding[] {
  const when = getPath(entry, ['when']);
  if (when == null || when === true || getPath(entry, ['whenFalse'])) return [];
  const isOfObserved = (template: Json) => {
    const test = walk.examine(template, [...at, 'when'], locals);
    const readsEntry = test.reads.has('item') || test.reads.has('index');
    return readsObserved(test) || (range && readsEntry && readsObserved(range));
  };
  if (testsIn(when).every(isOfObserved)) return [];
  const message =
    'when an edit turns this false, a resource that exists is kept, and the verdict is Unverified. Add whenFalse: Remove, or whenFalse: Keep.';
  return [{ path: [...at, 'when'], reason: 'NoWhenFalse', message, isWarning: true }];
}

/** The XR's fields are unknown only for want of its XRD. Other data of an unknown shape may well be a map. */
const seemsAList = ({ shape, reads }: Examined): boolean =>
  shape.type === undefined ? reads.has('xr.spec') || reads.has('claim.spec') : shape.type === 'array';

/** The index of a map is its key, and that of a `range` is its item, so neither shifts. */
export function indexFindings({ entry, at, range, locals }: Entry, walk: TemplateWalk): Finding[] {
  const isCount = /^\$\{\s*(?:lists\.)?range\(/.test(asString(getPath(entry, ['forEach'])) ?? '');
  if (!range || !seemsAList(range) || isCount) return [];
  const named = [['name'], ['template', 'metadata', 'name']].find((path) =>
    walk.examine(getPath(entry, path), [...at, ...path], locals).reads.has('index'),
  );
  const message =
    'the name is made from index. When an item is taken out of a list, each later resource gets the settings of the next. Make it from item.';
  return named ? [{ path: [...at, ...named], reason: 'NameFromIndex', message, isWarning: true }] : [];
}

export function connectionFindings(input: JsonObject, xrd: Manifest | undefined): Finding[] {
  const isModern = xrd !== undefined && scopeOf(xrd.object) !== 'LegacyCluster';
  if (!isModern || !input.connectionDetails || getPath(input, ['connectionDetails', 'secretRef'])) return [];
  const message = `Crossplane ignores the connection details of an XR whose scope is ${scopeOf(xrd.object)}. Add secretRef, which composes a Secret.`;
  return [{ path: ['connectionDetails'], reason: 'UnpublishedDetails', message }];
}
