import { parse } from '../../../cel/parse.ts';
import { attempt, isFailure } from '../../../cel/values.ts';
import { scan } from '../../../input/template/scan.ts';
import { formatPath } from '../../../kube/field-path.ts';
import { LIMITS } from '../../../limits.ts';
import { ANY, type Schema, typeOf } from '../../../schema/structure.ts';
import { asObject, getKey, isObject, type Json, type JsonObject, type Path } from '../../../util/json.ts';
import type { ComposedResources } from './composed.ts';
import { CONNECTIONS, ExpressionWalk, HASH, type Locals, RESOURCES, SECRET_AS_TEXT, VARIABLES } from './expression.ts';
import type { Finding } from './finding.ts';
import { remarkOnPlace } from './operands.ts';
import { EMPTY_LIST, EMPTY_MAP, either, listOf, mapOf, TEXT, withFields } from './shapes.ts';
import { literalOf } from './written.ts';

/** A part of the Input with the shape of its value, and the names that it reads, itself or through variables. */
export interface Examined {
  shape: Schema;
  reads: ReadonlySet<string>;
}

const UNKNOWN: Examined = { shape: ANY, reads: new Set() };
const BY_NAME = { observed: RESOURCES, desired: RESOURCES, connection: CONNECTIONS, variables: VARIABLES };

const CONSTANT_HASH = {
  reason: 'InvalidInput',
  message:
    'a Secret appears here without its data, so this hash never changes. For a composed one, use checksum(desired.NAME).',
} as const;

/** A variable sees what its reader sees, so it is judged where it is read. */
function hidesSecrets([section, key, ...below]: Path): boolean {
  const inTemplate = section === 'resources' && below[0] === 'template' && below[1] !== 'metadata';
  const inDetails = section === 'connectionDetails' && key === 'data';
  return section !== 'variables' && !inDetails && (!inTemplate || below.includes('annotations'));
}

/** Walks the expressions of one Input. Those that do not parse are `checkInput`'s to report. */
export class TemplateWalk {
  private readonly found = new Map<string, Finding>();
  private readonly variables = new Map<string, Examined>();
  private depth = 0;

  constructor(
    private readonly declared: JsonObject,
    private readonly composed: ComposedResources,
    private readonly global: (name: string) => Schema | undefined,
  ) {}

  get findings(): Finding[] {
    return [...this.found.values()];
  }

  /** One name is reported once for each place. The first read decides, as it guards those after it. */
  report(finding: Finding): void {
    const key = `${formatPath(finding.path)} ${finding.reason} ${finding.words ?? finding.message}`;
    if (!this.found.has(key)) this.found.set(key, finding);
  }

  examine(template: Json | undefined, at: Path, locals: Locals = new Map()): Examined {
    const reads = new Set<string>();
    return { shape: this.shapeOf(template, at, locals, reads), reads };
  }

  variable(name: string): Examined {
    if (!this.variables.has(name) && this.depth <= LIMITS.variableDepth) {
      // Stands in for a variable that depends on itself.
      this.variables.set(name, UNKNOWN);
      this.depth++;
      this.variables.set(name, this.examine(getKey(this.declared, name), ['variables', name]));
      this.depth--;
    }
    return this.variables.get(name) ?? UNKNOWN;
  }

  private shapeOf(template: Json | undefined, at: Path, locals: Locals, reads: Set<string>): Schema {
    if (template === undefined || template === null) return ANY;
    if (typeof template === 'string') return this.text(template, at, locals, reads);
    if (Array.isArray(template)) {
      const items = template.map((item, index) => this.shapeOf(item, [...at, index], locals, reads));
      return items.length === 0 ? EMPTY_LIST : listOf(either(items));
    }
    if (!isObject(template)) return { type: typeOf(template) };
    const fields = Object.entries(template).map(([key, value]) => {
      this.text(key, [...at, key], locals, reads);
      return [literalOf(key), this.shapeOf(value, [...at, key], locals, reads)];
    });
    if (fields.length === 0) return EMPTY_MAP;
    return fields.some(([key]) => key === undefined) ? mapOf(ANY) : withFields(Object.fromEntries(fields));
  }

  private text(text: string, at: Path, locals: Locals, reads: Set<string>): Schema {
    const pieces = scan(text).filter((piece, index) => piece !== '\n' || index !== 1);
    const shapes = pieces.map((piece) =>
      typeof piece === 'string' ? TEXT : this.expression(piece.source, at, locals, reads),
    );
    if (shapes.length === 1) return shapes[0] ?? TEXT;
    for (const shape of shapes) {
      const remark = remarkOnPlace(
        shape,
        ['string', 'number', 'boolean'],
        'an expression in text must be a plain value',
      );
      if (remark) this.report({ ...remark, message: `${remark.message}; read a field, or use toJson()`, path: at });
    }
    return TEXT;
  }

  private expression(source: string, path: Path, locals: Locals, reads: Set<string>): Schema {
    const tree = attempt(() => parse(source));
    if (isFailure(tree)) return ANY;
    const own = new Set<string>();
    const walk = new ExpressionWalk(source, {
      composed: this.composed,
      global: (name) => asObject(getKey(BY_NAME, name)) ?? this.global(name) ?? ANY,
      variable: (name) => {
        const variable = this.variable(name);
        for (const read of variable.reads) own.add(read);
        return variable.shape;
      },
      noteRead: (name) => own.add(name),
      report: (remark, words) => this.report({ ...remark, path, words }),
    });
    const shape = walk.shapeOf(tree, locals);
    for (const read of own) reads.add(read);
    if (own.has(HASH) && own.has(SECRET_AS_TEXT) && hidesSecrets(path)) this.report({ ...CONSTANT_HASH, path });
    return shape;
  }
}
