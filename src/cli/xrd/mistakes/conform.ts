import jsonPatch from 'fast-json-patch';
import { formatPath } from '../../../kube/field-path.ts';
import { brokenRuleOf } from '../../../schema/rules.ts';
import {
  ANY,
  admitsType,
  fieldOf,
  itemsOf,
  propertiesOf,
  type Schema,
  withDefaults,
} from '../../../schema/structure.ts';
import {
  asList,
  asObject,
  getKey,
  getPath,
  isObject,
  type Json,
  type JsonObject,
  type Path,
} from '../../../util/json.ts';
import type { Locals } from './expression.ts';
import { type Remark, unknownName } from './finding.ts';
import { wordFor } from './shapes.ts';
import { literalOf, type TemplateWalk } from './templates.ts';

export interface Target {
  /** Whose schema it is, as in "Bucket". */
  owner: string;
  locals: Locals;
  /** Something else may add to its maps, so no rule on a whole map can be judged. */
  isPartial: boolean;
}

/** Reports what the API server would refuse of a template. `at` is a place in the Input, and `field` in the object. */
export class Conformance {
  constructor(
    private readonly walk: TemplateWalk,
    private readonly target: Target,
  ) {}

  check(template: Json | undefined, schema: Schema, at: Path, field: Path): void {
    if (template === undefined || template === null || schema === ANY) return;
    const literal = literalOf(template);
    const type = Array.isArray(template) ? 'array' : isObject(template) ? 'object' : undefined;
    if (!type || !admitsType(schema, type)) {
      const { shape } = this.walk.examine(template, at, this.target.locals);
      const remark = this.conflictOf(shape, schema, field, literal !== undefined);
      if (remark) {
        this.walk.report({ ...remark, path: at });
        return;
      }
    } else if (Array.isArray(template)) {
      for (const [i, item] of template.entries()) this.check(item, itemsOf(schema), [...at, i], [...field, i]);
    } else if (isObject(template)) {
      if (!this.fields(template, schema, at, field)) return;
    }
    const rule = literal !== undefined && brokenRuleOf(withDefaults(literal, schema), schema);
    if (rule) this.walk.report({ ...this.refusal(field, rule), path: at });
  }

  /** An RFC 6902 operation, if its path is written out. */
  checkOperation(operation: Json, root: Schema, at: Path): void {
    const pointer = literalOf(getPath(operation, ['path']));
    if (typeof pointer !== 'string') return;
    let [schema, field]: [Schema, Path] = [root, []];
    for (const key of pointer.split('/').slice(1).map(jsonPatch.unescapePathComponent)) {
      const child = schema.type === 'array' ? itemsOf(schema) : fieldOf(schema, key);
      if (!child) {
        this.walk.report({ ...this.unknown(schema, field, key), path: [...at, 'path'] });
        return;
      }
      [schema, field] = [child, [...field, schema.type === 'array' ? Number(key) || 0 : key]];
    }
    this.check(getPath(operation, ['value']), schema, [...at, 'value'], field);
  }

  /** Gives whether the map is whole, so that the rules on it can be judged. */
  private fields(template: JsonObject, schema: Schema, at: Path, field: Path): boolean {
    let isWhole = !this.target.isPartial;
    for (const [text, value] of Object.entries(template)) {
      const key = literalOf(text);
      const child = typeof key === 'string' ? fieldOf(schema, key) : undefined;
      if (child) this.check(value, child, [...at, text], [...field, String(key)]);
      else if (typeof key === 'string') this.walk.report({ ...this.unknown(schema, field, key), path: [...at, text] });
      // A misspelt or computed key may be the one that is required.
      isWhole &&= child !== undefined;
    }
    const isMissing = (key: string) => getKey(template, key) == null && fieldOf(schema, key)?.default === undefined;
    const missing = isWhole ? asList(schema.required).map(String).filter(isMissing) : [];
    for (const key of missing)
      this.walk.report({ ...this.refusal(field, `must have the field ${key} (required)`), path: at });
    return isWhole && missing.length === 0;
  }

  /** The first part of a shape that a schema does not take. */
  private conflictOf(shape: Schema, schema: Schema, field: Path, isLiteral = false): Remark | undefined {
    if (shape.type === undefined || schema === ANY) return undefined;
    // A computed number may well be whole.
    const type = shape.type === 'number' && !isLiteral ? 'integer' : String(shape.type);
    if (!admitsType(schema, type)) {
      const quotes =
        isLiteral && schema.type === 'string' && type !== 'object' && type !== 'array' ? '; put it in quotes' : '';
      return this.refusal(field, `must be ${wordFor(schema)}, but is ${wordFor(shape)}${quotes}`);
    }
    if (type === 'array') return this.conflictOf(itemsOf(shape), itemsOf(schema), [...field, 0]);
    const [values, allowed] = [asObject(shape.additionalProperties), asObject(schema.additionalProperties)];
    if (values && allowed) return this.conflictOf(values, allowed, [...field, '*']);
    for (const [key, child] of Object.entries(propertiesOf(shape))) {
      const declared = fieldOf(schema, key);
      const remark = declared
        ? this.conflictOf(asObject(child) ?? ANY, declared, [...field, key])
        : this.unknown(schema, field, key);
      if (remark) return remark;
    }
    return undefined;
  }

  private refusal(field: Path, rule: string): Remark {
    return { reason: 'RefusedValue', message: `${this.nameOf(field)} ${rule}` };
  }

  private unknown(schema: Schema, field: Path, name: string): Remark {
    const known = Object.keys(propertiesOf(schema));
    return unknownName('UnknownField', `${this.nameOf(field)} has no field ${name}`, {
      name,
      known,
      mayBeAbsent: false,
    });
  }

  private nameOf(field: Path): string {
    return field.length > 0 ? `${formatPath(field)} of ${this.target.owner}` : this.target.owner;
  }
}
