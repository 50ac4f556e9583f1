import { digestOf } from '../util/digest.ts';
import { asObject, asString, filterKeys, type Json, type JsonObject, type Path } from '../util/json.ts';
import {
  type ConditionEntry,
  duplicate,
  type EventEntry,
  isOwnKey,
  isPublic,
  isReservedStatus,
  type PatchEntry,
  type Program,
  type ResourceEntry,
} from './program.ts';
import type { InputDocument } from './schema.ts';
import { TemplateCompiler, withoutSecrets } from './template/compile.ts';
import { globOf, scan } from './template/scan.ts';
import { leavesOf, mayGiveSecret, type Template, withoutReadersOf } from './template/template.ts';

type Entry<Key extends keyof InputDocument> = NonNullable<InputDocument[Key]> extends (infer Item)[] ? Item : never;

const FEEDBACK = ['feedback'];
const SELF = ['self'];
const CROSSPLANE_CONDITIONS = ['Ready', 'Synced', 'Healthy', 'Responsive', 'UpToDate'];
const OWN_CONDITIONS = ['Applied', 'ResourcesHealthy', 'FeedbackConfigured', 'FeedbackMemory', 'Drifted'];

export function compileProgram(input: InputDocument): Program {
  const compiler = new TemplateCompiler(input.variables ?? {});
  const required = unreserved(compiler, 'required', input.required, isOwnKey);
  const status = unreserved(compiler, 'status', input.status, isReservedStatus);
  const context = unreserved(compiler, 'context', input.context, isOwnKey);
  const entries = resources(compiler, input.resources ?? []);
  const program: Program = {
    variables: compiler.variables,
    required: new Map(Object.entries(required ?? {}).map(([key, entry]) => [key, requirement(compiler, key, entry)])),
    assertions: (input.assert ?? []).map((entry, i) => {
      const field = fieldsOf(compiler, entry, ['assert', i]);
      return { that: field('that'), message: field('message') };
    }),
    resources: entries,
    resourcesWithSecrets: entries.filter(({ secretPaths }) => secretPaths.length > 0),
    connection: input.connectionDetails && connection(compiler, input.connectionDetails),
    patches: (input.patches ?? []).map((entry, i) => patch(compiler, entry, ['patches', i])),
    expect: (input.expect ?? []).map((name, i) => ({
      name: compiler.compile(name, ['expect', i]),
      glob: globOf(name),
    })),
    healthTest: healthTests(compiler, input.health ?? []),
    status: status && compiler.compile(status, ['status'], () => FEEDBACK),
    context: context && compiler.compile(context, ['context'], () => FEEDBACK),
    conditions: conditions(compiler, input.conditions ?? []),
    events: (input.events ?? []).map((entry, i) => event(compiler, entry, ['events', i])),
    findings: compiler.findings,
  };
  const early = (template?: Template) => template && withoutReadersOf('feedback', template);
  return { ...program, earlyStatus: early(program.status), earlyContext: early(program.context) };
}

const loopOf = ({ forEach }: { forEach?: unknown }): string[] => (forEach === undefined ? [] : ['item', 'index']);

/** Compiles the keys of one entry. What it gives is undefined only where the key may be absent. */
function fieldsOf<T extends object>(compiler: TemplateCompiler, entry: T, at: Path, inScope: readonly string[] = []) {
  return <Key extends keyof T & string>(key: Key, names = inScope) =>
    (entry[key] === undefined ? undefined : compiler.compile(entry[key] as Json, [...at, key], () => names)) as
      | Template
      | Extract<T[Key], undefined>;
}

function unreserved<T extends JsonObject>(
  compiler: TemplateCompiler,
  section: string,
  map: T | undefined,
  isReserved: (key: string) => boolean,
): T | undefined {
  for (const key of Object.keys(map ?? {}).filter(isReserved))
    compiler.refuse([section, key], 'Crossplane or this function owns this key; choose another', 'ReservedName');
  return map && (filterKeys(map, (key) => !isReserved(key)) as T);
}

function requirement(compiler: TemplateCompiler, key: string, entry: NonNullable<InputDocument['required']>[string]) {
  const at = ['required', key];
  const field = fieldsOf(compiler, entry, at, loopOf(entry));
  return {
    at,
    forEach: field('forEach', []),
    apiVersion: field('apiVersion'),
    kind: field('kind'),
    name: field('name'),
    namespace: field('namespace'),
    matchLabels: field('matchLabels'),
  };
}

function resources(compiler: TemplateCompiler, entries: Entry<'resources'>[]): ResourceEntry[] {
  const seen = new Set<string>();
  return entries.map((entry, i) => {
    const compiled = resource(compiler, entry, ['resources', i]);
    if (compiled.name.kind === 'literal' && seen.has(entry.name) && entry.when === undefined)
      compiler.refuse(compiled.name.at, duplicate(entry.name), 'DuplicateName');
    if (entry.when === undefined) seen.add(entry.name);
    return compiled;
  });
}

function resource(compiler: TemplateCompiler, entry: Entry<'resources'>, at: Path): ResourceEntry {
  const loop = loopOf(entry);
  const field = fieldsOf(compiler, entry, at, loop);
  const kind = asString(asObject(entry.template)?.kind);
  const inTemplate = [...loop, 'connection'];
  const template = compiler.compile(entry.template, [...at, 'template'], (path) =>
    isPublic(path.slice(at.length + 1)) ? withoutSecrets(inTemplate) : inTemplate,
  );
  return {
    at,
    name: field('name'),
    glob: globOf(entry.name),
    kind: kind?.includes('${') ? undefined : kind,
    forEach: field('forEach', []),
    when: field('when'),
    whenFalse: entry.whenFalse,
    removes: entry.whenFalse === 'Remove',
    omitsEmptyMaps: entry.emptyMaps === 'Omit',
    ready: field('ready', [...loop, 'self']),
    template,
    secretPaths: leavesOf(template)
      .filter(mayGiveSecret)
      .map((leaf) => leaf.at.slice(template.at.length)),
  };
}

function connection(compiler: TemplateCompiler, entry: NonNullable<InputDocument['connectionDetails']>) {
  const ref = entry.secretRef && fieldsOf(compiler, entry.secretRef, ['connectionDetails', 'secretRef']);
  return {
    secretRef: ref && { name: ref('name'), namespace: ref('namespace') },
    data: fieldsOf(compiler, entry, ['connectionDetails'], ['connection'])('data'),
  };
}

function patch(compiler: TemplateCompiler, entry: Entry<'patches'>, at: Path): PatchEntry {
  const operations = (entry.operations ?? []).map((operation, i) => {
    const here = [...at, 'operations', i];
    const field = fieldsOf(compiler, operation, here, SELF);
    return { at: here, op: operation.op, path: field('path'), from: field('from'), value: field('value') };
  });
  const field = fieldsOf(compiler, entry, at, SELF);
  return { at, match: entry.match, when: field('when'), operations, merge: field('merge') };
}

/** Teams share long lists of rules, of which a Composition needs few. So a sound one is kept only once it is needed. */
function healthTests(compiler: TemplateCompiler, rules: Entry<'health'>[]): Program['healthTest'] {
  const compile = (source: string, at: Path) =>
    // Nothing but an expression makes sense here, so the ${} may be left off.
    compiler.text(source.trim().startsWith('${') ? scan(source.trim()) : [{ source }], at, SELF);
  const tests = new Map<string, Template>();
  const places = new Map<string, Path>();
  for (const [i, rule] of rules.entries())
    for (const key of ['healthyWhen', 'unhealthyWhen'] as const) {
      const [source, at] = [rule[key], ['health', i, key]];
      if (source === undefined) continue;
      const test = compile(source, at);
      if (test.kind === 'leaf' && test.mistake) tests.set(source, test);
      else places.set(source, at);
    }
  return (source) => {
    const at = places.get(source);
    if (at && !tests.has(source)) tests.set(source, compile(source, at));
    return tests.get(source);
  };
}

function conditions(compiler: TemplateCompiler, entries: Entry<'conditions'>[]): ConditionEntry[] {
  const seen = new Set<string>();
  return entries.flatMap((entry, i) => {
    const { type, target = 'Composite' } = entry;
    const fault = faultOfType(type, seen);
    if (entry.when === undefined) seen.add(type);
    if (fault) compiler.refuse(['conditions', i, 'type'], fault, 'ReservedName');
    const field = fieldsOf(compiler, entry, ['conditions', i], FEEDBACK);
    const words = { reason: field('reason'), message: field('message') };
    const compiled = { type, target, when: field('when'), status: field('status'), ...words };
    return fault ? [] : [compiled];
  });
}

function faultOfType(type: string, seen: ReadonlySet<string>): string | undefined {
  if (CROSSPLANE_CONDITIONS.includes(type)) return `${type} is reserved by Crossplane; choose another type`;
  if (OWN_CONDITIONS.includes(type)) return `${type} is reserved by this function; choose another type`;
  if (type.includes('${')) return 'a type cannot be an expression, as a condition is never removed';
  return seen.has(type) ? `an earlier condition of the type ${type} has no when, so this one never applies` : undefined;
}

function event(compiler: TemplateCompiler, entry: Entry<'events'>, at: Path): EventEntry {
  const field = fieldsOf(compiler, entry, at, FEEDBACK);
  return {
    id: digestOf(entry, 8),
    when: field('when'),
    severity: entry.type ?? 'Normal',
    reason: field('reason'),
    message: field('message'),
    target: entry.target ?? 'Composite',
  };
}
