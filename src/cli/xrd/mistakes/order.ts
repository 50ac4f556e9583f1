import { type Match, matches, matchesGlob } from '../../../api/match.ts';
import type { KubeObject } from '../../../kube/object.ts';
import { asList, asObject, asString, getPath, type Json, type Path } from '../../../util/json.ts';
import type { ComposedResources, Template } from './composed.ts';
import type { Finding } from './finding.ts';

/** One name in one rule's `after`. */
interface Wait {
  match?: Match;
  after: string;
  path: Path;
}

function waitsIn(order: Json | undefined): Wait[] {
  return asList(order).flatMap((rule, i) => {
    const given = Object.entries(asObject(getPath(rule, ['match'])) ?? {});
    const match: Match = Object.fromEntries(
      given.filter(([key, value]) => (key === 'labels' ? asObject : asString)(value)),
    );
    return asList(getPath(rule, ['after'])).flatMap((after, j) =>
      typeof after === 'string' ? { match, after, path: ['order', i, 'after', j] } : [],
    );
  });
}

/**
 * The resources that surely come into it, by name: those that the templates give, and those that the rules spell out.
 * A name such as `pool-*` stands for any one of them, which only a rule for all of them fits.
 */
function resourcesIn(waits: readonly Wait[], templates: readonly Template[]): Map<string, KubeObject> {
  const spelt = waits.flatMap(({ match, after }) => [after, match?.name ?? '*']).filter((name) => !name.includes('*'));
  const templateOf = (name: string) => {
    const [only, another] = templates.filter(({ pattern }) => matchesGlob(pattern.name, name));
    return only && !another ? only.object : {};
  };
  return new Map([
    ...spelt.map((name) => [name, templateOf(name)] as const),
    ...templates.map(({ pattern, object }) => [pattern.name, object] as const),
  ]);
}

function circleIn(waits: readonly Wait[], templates: readonly Template[]): Finding | undefined {
  const resources = resourcesIn(waits, templates);
  const loops = templates.filter(({ entry }) => getPath(entry, ['forEach'])).map(({ pattern }) => pattern.name);
  // A glob passes over the resource itself, but not over the others of its loop.
  const waitsForItself = (name: string, after: string) => (name.includes('*') ? loops.includes(name) : after === name);
  const done = new Set<string>();
  function search(name: string, trail: string[]): Finding | undefined {
    if (done.has(name)) return undefined;
    const chain = [...trail, name];
    for (const { after, path } of waits.filter(({ match }) => matches(match, name, resources.get(name) ?? {}))) {
      for (const ahead of [...resources.keys()].filter(
        (other) => matchesGlob(after, other) && (other !== name || waitsForItself(name, after)),
      )) {
        const circle = [...chain.slice(chain.indexOf(ahead)), ahead].join(' after ');
        const message = `the order goes in a circle, so none of these would ever be written: ${circle}`;
        const found = chain.includes(ahead)
          ? { path, reason: 'CircularOrder' as const, message }
          : search(ahead, chain);
        if (found) return found;
      }
    }
    done.add(name);
    return undefined;
  }
  return [...resources.keys()].map((name) => search(name, [])).find(Boolean);
}

/** Paths start at the Input. */
export function orderFindings(order: Json | undefined, composed: ComposedResources): Finding[] {
  const waits = waitsIn(order);
  const unknown = waits.flatMap(({ after, path }) => {
    const remark = composed.remarkOn(after, false);
    return remark ? { ...remark, path } : [];
  });
  const circle = circleIn(waits, composed.templates);
  return circle ? [...unknown, circle] : unknown;
}
