import jsonPatch from 'fast-json-patch';
import { withTextFields } from '../../../compose/text-fields.ts';
import { formatPath } from '../../../kube/field-path.ts';
import type { KubeObject } from '../../../kube/object.ts';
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
import { brokenValidationOf } from '../../../schema/validations.ts';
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
import { listOf } from '../../../util/words.ts';
import type { Locals } from './expression.ts';
import { type Remark, unknownName } from './finding.ts';
import { isScalar, wordFor } from './shapes.ts';
import type { TemplateWalk } from './templates.ts';
import { literalOf, rulesSettledBy, writtenPartOf } from './written.ts';

export interface Target {
  /** Whose schema it is, as in "Bucket". */
  owner: string;
  locals: Locals;
  /** The `apiVersion` and `kind` of a composed resource. */
  type?: KubeObject;
  /** Something else may add to its maps, so no rule on a whole map can be judged. */
  isPartial: boolean;
  /** For one of Kubernetes' own kinds: the version of Kubernetes that its schema is from, and that schema. */
  builtIn?: { version: string; root: Schema };
}

function ruleBrokenByMap(template: JsonObject, schema: Schema): string | undefined {
  const isMissing = (key: string) => getKey(template, key) == null && fieldOf(schema, key)?.default === undefined;
  const missing = asList(schema.required).map(String).filter(isMissing);
  if (missing.length > 0) return `must have ${listOf(missing, 10)} (required)`;
  const written = withDefaults(writtenPartOf(template), schema);
  if (literalOf(template) !== undefined) return brokenRuleOf(written, schema);
  const rules = rulesSettledBy(template, schema['x-kubernetes-validations']);
  return brokenValidationOf(written, { ...schema, 'x-kubernetes-validations': rules }, undefined);
}

const declaresAnywhere = (schema: Schema, name: string): boolean =>
  Object.hasOwn(propertiesOf(schema), name) ||
  [...Object.values(propertiesOf(schema)), schema.items].some(
    (child) => isObject(child) && declaresAnywhere(child, name),
  );

/** Reports what the API server would refuse of a template. `at` is a place in the Input, and `field` in the object. */
export class Conformance {
  constructor(
    private readonly walk: TemplateWalk,
    private readonly target: Target,
  ) {}

  /** Gives whether nothing was found. A map or list is judged as a whole only then, so that one slip is one finding. */
  check(template: Json | undefined, schema: Schema, at: Path, field: Path): boolean {
    if (template === undefined || template === null || schema === ANY) return true;
    if (isObject(template) && admitsType(schema, 'object')) return this.map(template, schema, at, field);
    if (typeof template !== 'object' && typeof template !== 'string' && this.becomesText(field)) return true;
    const literal = literalOf(template);
    if (Array.isArray(template) && admitsType(schema, 'array')) {
      const items = template.map((item, i) => this.check(item, itemsOf(schema), [...at, i], [...field, i]));
      if (items.includes(false)) return false;
    } else {
      const { shape } = this.walk.examine(template, at, this.target.locals);
      if (!this.passes(at, this.conflictOf(shape, schema, field, literal !== undefined))) return false;
    }
    const rule = literal === undefined ? undefined : brokenRuleOf(withDefaults(literal, schema), schema);
    return this.passes(at, this.refusal(field, rule));
  }

  /** An RFC 6902 operation, if its path is written out. */
  checkOperation(operation: Json, root: Schema, at: Path): boolean {
    const pointer = literalOf(getPath(operation, ['path']));
    if (typeof pointer !== 'string') return true;
    let [schema, field]: [Schema, Path] = [root, []];
    for (const key of pointer.split('/').slice(1).map(jsonPatch.unescapePathComponent)) {
      const child = schema.type === 'array' ? itemsOf(schema) : fieldOf(schema, key);
      if (!child) return this.passes([...at, 'path'], this.unknown(schema, field, key));
      [schema, field] = [child, [...field, schema.type === 'array' ? Number(key) || 0 : key]];
    }
    return this.check(getPath(operation, ['value']), schema, [...at, 'value'], field);
  }

  private map(template: JsonObject, schema: Schema, at: Path, field: Path): boolean {
    const fields = Object.entries(template).map(([text, value]) => {
      const key = literalOf(text);
      if (typeof key !== 'string')
        return (
          this.check(value, asObject(schema.additionalProperties) ?? ANY, [...at, text], [...field, '*']) && 'computed'
        );
      const child = fieldOf(schema, key);
      if (!child) return this.passes([...at, text], this.unknown(schema, field, key));
      return this.check(value, child, [...at, text], [...field, key]);
    });
    if (fields.includes(false)) return false;
    if (fields.includes('computed') || this.target.isPartial) return true;
    return this.passes(at, this.refusal(field, ruleBrokenByMap(template, schema)));
  }

  private passes(path: Path, remark: Remark | undefined): boolean {
    if (remark) this.walk.report({ ...remark, path });
    return !remark;
  }

  /** The first part of a shape that a schema does not take. */
  private conflictOf(shape: Schema, schema: Schema, field: Path, isLiteral = false): Remark | undefined {
    if (shape.type === undefined || schema === ANY) return undefined;
    // A computed number may well be whole.
    const type = shape.type === 'number' && !isLiteral ? 'integer' : String(shape.type);
    if (!admitsType(schema, type)) {
      if (isScalar(shape) && this.becomesText(field)) return undefined;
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

  /** Whether the function turns a number or a boolean into text there. It is asked, so that the two cannot differ. */
  private becomesText(field: Path): boolean {
    if (!this.target.type) return false;
    const sample = field.reduceRight<Json>(
      (child, step) => (typeof step === 'number' ? [child] : { [step]: child }),
      0,
    );
    const path = field.map((step) => (typeof step === 'number' ? 0 : step));
    return getPath(withTextFields({ ...asObject(sample), ...this.target.type }), path) === '0';
  }

  private refusal(field: Path, rule: string | undefined): Remark | undefined {
    return rule === undefined ? undefined : { reason: 'RefusedValue', message: `${this.nameOf(field)} ${rule}` };
  }

  private unknown(schema: Schema, field: Path, name: string): Remark {
    const known = Object.keys(propertiesOf(schema));
    const { builtIn } = this.target;
    const statement = `${this.nameOf(field)} has no field ${name}${builtIn ? ` in Kubernetes ${builtIn.version}` : ''}`;
    // A later Kubernetes may have it, unless it is a field of this kind in the wrong place.
    const mayBeAbsent = builtIn !== undefined && !declaresAnywhere(builtIn.root, name);
    return unknownName('UnknownField', statement, { name, known, mayBeAbsent });
  }

  private nameOf(field: Path): string {
    return field.length > 0 ? `${formatPath(field)} of ${this.target.owner}` : this.target.owner;
  }
}
