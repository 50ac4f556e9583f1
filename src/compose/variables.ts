import { keyTextOf } from '../cel/collections.ts';
import { Run, type Variable } from '../cel/run.ts';
import { attempt, isFailure, type Value } from '../cel/values.ts';
import { evaluate } from '../input/template/render.ts';
import type { Template } from '../input/template/template.ts';

interface Evaluated {
  result: Value;
  run: Run;
}

/** The Input's variables, for one scope. An expression gives the same through a variable as it does in its place. */
export class Variables {
  /** By whether secrets are seen and whether a boolean is being worked out, as each changes what a read gives. */
  private readonly evaluated = new Map<Template, Evaluated[]>();

  constructor(private readonly templates: ReadonlyMap<string, Template>) {}

  /** Works out only the part that the keys lead to, so that a field does not wait for the data of those beside it. */
  read(keys: readonly Value[], reader: Run): Variable {
    let template = this.templates.get(keys[0] as string) as Template;
    let depth = 1;
    for (; depth < keys.length; depth++) {
      const part = partOf(template, keys[depth], reader);
      if (!part) break;
      template = part;
    }
    const { result, run } = this.evaluate(template, reader);
    reader.absorb(run);
    if (isFailure(result)) throw result;
    const isGuarded = template.kind === 'leaf' && template.sole !== undefined && run.isGuarded;
    return { value: result, depth, isGuarded, isLiteral: template.kind === 'literal' };
  }

  private evaluate(template: Template, { world, seesSecrets, isComparing }: Run): Evaluated {
    const ways = this.evaluated.get(template) ?? [];
    this.evaluated.set(template, ways);
    const way = Number(seesSecrets) * 2 + Number(isComparing);
    if (!ways[way]) {
      const run = Object.assign(new Run(world, {}, seesSecrets), { isComparing });
      ways[way] = { result: attempt(() => evaluate(template, run)), run };
    }
    return ways[way];
  }
}

function partOf(template: Template, key: Value, run: Run): Template | undefined {
  if (template.kind === 'list') return typeof key === 'bigint' ? template.items[Number(key)] : undefined;
  if (template.kind !== 'map') return undefined;
  run.spend(template.fields.length >> 4);
  const text = keyTextOf(key);
  // A key that is computed may turn out to be this one, and the last of equal keys counts.
  const field = template.fields.findLast((it) => typeof it.key !== 'string' || it.key === text);
  return field?.key === text ? field.value : undefined;
}
