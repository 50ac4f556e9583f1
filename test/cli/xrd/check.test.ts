import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { composition, OWN, xrd } from '../support/documents.ts';
import { directoryWith, run } from '../support/run.ts';

async function findingsIn(files) {
  const { code, stdout } = await run(['check', directoryWith(files), '-o', 'json']);
  const { findings, checked } = JSON.parse(stdout);
  expect(code).toBe(findings.length > 0 ? 1 : 0);
  return { checked, found: findings.map(({ file, line, reason }) => `${basename(file)}:${line} ${reason}`) };
}

const ARN = 'status:\n  arn: ${observed.table.status.atProvider.arn}';
const step = (name) => `    - step: last\n      functionRef: {name: ${name}}\n`;
const fn = (name, image) =>
  `---\n{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: ${name}}, spec: {package: "${image}"}}\n`;

describe('findings', () => {
  test.each([
    ['all is well', composition(ARN), xrd({ ...OWN, arn: { type: 'string' } }), []],
    ['a misspelt key', composition('ttl: 1m\nreadyness: Health'), xrd(), ['15 InvalidInput']],
    ['a broken expression', composition('status:\n  arn: ${observed.}'), '', ['15 InvalidInput']],
    ['an undeclared field', composition(ARN), xrd(), ['15 UndeclaredField']],
    ['our own fields are missing', composition(), xrd({}), ['9 UndeclaredField', '9 UndeclaredField']],
    ['feedback must stay open', composition(), xrd({ ...OWN, feedback: { type: 'object' } }), ['9 UndeclaredField']],
    [
      'an open status admits nothing',
      composition(ARN),
      xrd(OWN, { 'x-kubernetes-preserve-unknown-fields': true }),
      ['15 UndeclaredField'],
    ],
    ['an open child admits all', composition('status: {db: {a: {b: 1}}}'), xrd({ ...OWN, db: OWN.feedback }), []],
    [
      'a map admits its values',
      composition('status: {db: {a: x}}'),
      xrd({ ...OWN, db: { additionalProperties: { type: 'string' } } }),
      [],
    ],
    [
      'a wrong type',
      composition('status:\n  port: x${1}'),
      xrd({ ...OWN, port: { type: 'integer' } }),
      ['15 MistypedField'],
    ],
    ['observedGeneration on request', composition('claim: {observedGeneration: true}'), xrd(), ['9 UndeclaredField']],
    ['a later step may change resources', composition('', step('function-kcl')), xrd(), ['15 LaterStep']],
    ['one that only sets readiness cannot', composition('', step('crossplane-contrib-function-auto-ready')), xrd(), []],
    [
      'its package tells what it is',
      composition('', step('ready')),
      fn('ready', 'example.org/function-auto-ready:v1'),
      [],
    ],
    ['Kubernetes reads yes as true', composition('health: [{match: {kind: A}, alwaysHealthy: yes}]'), xrd(), []],
  ])('%s', async (_, text, other, lines) => {
    const found = lines.map((line) => `c.yaml:${line}`);
    expect(await findingsIn({ 'c.yaml': text, 'deep/x.yml': other })).toEqual({ checked: 1, found });
  });

  test.each([
    ['by name', 'acme-function-feedback', '', 1],
    ['by package', 'fb', fn('fb', 'localhost:5000/acme/function-feedback@sha256:00'), 1],
    ['or not at all', 'function-kcl', '', 0],
  ])('a step with no input is recognised %s', async (_, name, functions, checked) => {
    const text = composition().replace(/ {4}- step.*/s, step(name));
    expect((await findingsIn({ 'c.yaml': text + functions })).checked).toBe(checked);
  });

  test("an earlier step's patches to the status count too", async () => {
    const patches = [
      { type: 'ToCompositeFieldPath', fromFieldPath: 'status.atProvider.id', toFieldPath: 'status.ids[0]' },
      { type: 'ToCompositeFieldPath', fromFieldPath: 'status.atProvider.arn', toFieldPath: 'status.arn' },
      { type: 'FromCompositeFieldPath', fromFieldPath: 'status.other' },
    ];
    const earlier = `    - ${JSON.stringify({ step: 'compose', input: { resources: [{ patches }] } })}\n`;
    const files = {
      'c.yaml': composition().replace('    - step', `${earlier}$&`),
      'x.yaml': xrd({ ...OWN, ids: { type: 'array' } }),
    };
    expect((await findingsIn(files)).found).toEqual(['c.yaml:9 UndeclaredField']);
  });

  test.each([
    ['a slip in the kind', composition().replace('kind: Composition', 'kind: composition'), 'looks like a Composition'],
    ['a Markdown fence', `\`\`\`yaml\n${composition()}`, 'Markdown fence'],
    ['a no-break space', composition().replace(': ', ':\u00a0'), 'no-break space'],
  ])('%s is named as the cause', async (_, stdin, text) => {
    expect((await run(['check', '-'], { stdin })).all).toMatch(new RegExp(`<stdin>:1: .*${text}`));
  });

  test('of two copies of an XRD, the nearer one counts', async () => {
    const files = { 'a/x.yaml': xrd({}), 'b/x.yaml': xrd(), 'b/c.yaml': composition() };
    expect((await findingsIn(files)).found).toEqual([]);
  });

  test('the text names file, line and field, and says what was not checked', async () => {
    const { stdout } = await run(['check', '-'], { stdin: composition('"read\\e[2Jyness": Health') });
    expect(stdout).toMatch(/^<stdin>:14: input.*\nnote: the XRD of databases is not among.*\n✗ 1 problem/);
    expect(stdout).not.toContain('\x1b');
  });

  test.each([
    [['check'], 'name a file'],
    [['check', 'missing'], 'cannot read missing'],
    [['check', '-'], 'no Composition'],
    [['chek'], 'Did you mean check?'],
  ])('%j is an error', async (argv, text) => {
    expect(await run(argv)).toMatchObject({ code: 4, stderr: expect.stringContaining(text) });
  });
});

describe('among many definitions', () => {
  const input = composition('resources: [{name: a, template: {apiVersion: cloud.org/v1, kind: Disk, sise: 1}}]');
  const versions = '[{name: v1, schema: {openAPIV3Schema: {properties: {size: {type: integer}}}}}]';
  const definition = (kind, name, rest = versions, group = 'cloud.org') =>
    `- kind: ${kind}\n  spec:\n    group: ${group}\n    names: {kind: ${name}}\n    versions: ${rest}\n`;

  test.each(['CustomResourceDefinition', 'ManagedResourceDefinition'])('only the %s in use is parsed', async (kind) => {
    const unused = definition(kind, 'Queue', 'a: b') + definition(kind, 'Disk', 'a: b', 'other.org');
    const { found } = await findingsIn({ 'c.yaml': input, 'd.yaml': `items:\n${unused}${definition(kind, 'Disk')}` });
    expect(found).toEqual(['c.yaml:14 UnknownField']);
  });

  test('one that is in use and broken gets its line', async () => {
    const crds = ['Queue', 'Disk'].map((name) => definition('CustomResourceDefinition', name, 'a: b')).join('');
    expect((await findingsIn({ 'c.yaml': input, 'd.yaml': `items:\n${crds}` })).found).toEqual([
      'd.yaml:11 BrokenFile',
    ]);
  });

  test('a Composition that composes a CRD is not taken for one', async () => {
    const text = composition('context: {a: {kind: CustomResourceDefinition}}');
    expect((await findingsIn({ 'c.yaml': text })).checked).toBe(1);
  });
});

describe('status.observedGeneration', () => {
  const declared = (more = {}) => xrd({ ...OWN, observedGeneration: { type: 'integer', ...more } });
  const withoutClaims = declared().replace(/ *claimNames.*\n/, '');
  test.each([
    ['blocks Flux', '', declared(), 1],
    ['does so once for two Compositions', '', `${declared()}---\n${composition()}`, 1],
    ['does so without Claims, whatever claim says', 'claim: {observedGeneration: false}', withoutClaims, 1],
    ['is fine where it is not declared', '', xrd(), 0],
    ['is fine where it is meant for Helm', '', declared({ description: 'For helm --wait.' }), 0],
    ['is fine where the Input asks for it', 'claim: {observedGeneration: true}', declared(), 0],
    ['is fine where it stays empty', 'claim: {observedGeneration: false}', declared(), 0],
    ['is fine where the author fills it', 'status: {observedGeneration: "${xr.metadata.generation}"}', declared(), 0],
  ])('%s', async (_, input, definition, count) => {
    const directory = directoryWith({ 'c.yaml': composition(input), 'x.yaml': definition });
    const { findings, warnings } = JSON.parse((await run(['check', directory, '-o', 'json'])).stdout);
    const warning = { file: expect.stringMatching(/x.yaml$/), reason: 'BlocksFlux' };
    expect({ findings, warnings }).toMatchObject({ findings: [], warnings: Array(count).fill(warning) });
  });
});

describe('files as people save them', () => {
  const text = composition('readyness: Health');
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  const oneLine = JSON.stringify(parse(text));
  test.each([
    ['a BOM and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`, 14],
    ['a BOM in the middle, from joining files', `a: 1\n---\n\ufeff${text}`, 16],
    ['a BOM before the separator', `a: 1\r\n\ufeff---\r\n${text}`, 16],
    ['CR alone', text.replaceAll('\n', '\r'), 14],
    ['UTF-16, as PowerShell writes it', utf16, 14],
    ['UTF-16 BE', Buffer.from(utf16).swap16(), 14],
    ['a Latin-1 comment', Buffer.from(`# café\n${text}`, 'latin1'), 15],
    ['empty documents and comments', `---\n# nothing\n---\n${text}\n---\n...\n`, 17],
    ['JSON with tabs', JSON.stringify(parse(text), null, '\t'), 22],
    ['a List', `kind: List\nitems:\n- {}\n- ${oneLine}`, 4],
    ['a list of any kind', `kind: list\nitems:\n- ${oneLine}`, 3],
    ['a bare array', `[\n${oneLine}]`, 2],
    ['JSON objects one after another, as from jq', `{"a": "}{"}\n${oneLine}\n`, 2],
    ['a merge key', `x: &base\n  readyness: Health\n${composition('<<: *base')}`, 2],
  ])('%s', async (_, content, line) => {
    expect((await findingsIn({ 'c.yaml': content })).found).toEqual([`c.yaml:${line} InvalidInput`]);
  });

  test.each([
    ['a tab for indentation', 'a:\n  b: 1\n\tc: 2', 3],
    ['a repeated key', 'a: 1\n---\nb: 1\nb: 2', 4],
    ['a repeated key deep in a list', 'a:\n- {b: 1}\n- b: 1\n  "b": 2', 4],
    ['a repeated key in JSON', '{"items": [{"a": "b:"},\n{"a": 1, "a": 2}]}', 2],
    ['an alias with no anchor', 'a: 1\nb: *c', 2],
    ['an alias within its anchor', 'a: &a\n  b: *a', 1],
    ['UTF-16 with no byte order mark', Buffer.from('a: 1', 'utf16le'), 1],
  ])('%s gets its line, and hides no other finding', async (_, content, line) => {
    const { found } = await findingsIn({ 'a.yaml': content, 'c.yaml': text });
    expect(found).toEqual([`a.yaml:${line} BrokenFile`, 'c.yaml:14 InvalidInput']);
  });

  test('a Latin-1 value, which kubectl would garble, gets a warning, and a Latin-1 comment none', async () => {
    const stdin = Buffer.from(composition('# café\ncontext: {town: Orléans}'), 'latin1');
    const { code, stdout } = await run(['check', '-'], { stdin });
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^<stdin>:15: warning: this line is not UTF-8.*\nnote/)]);
  });
});
