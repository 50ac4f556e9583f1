import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { composition, OWN, XRD_HEAD, xrd } from '../support/documents.ts';
import { directoryWith, run } from '../support/run.ts';

const INPUT = 'status:\n  db:\n    url: https://${xr.spec.host}';
const DB = { type: 'object', properties: { url: { type: 'string' } } };

/** Writes twice, as the second time must change nothing, and has `check` agree. */
async function written(content, input = '', flags = ['--no-columns']) {
  const directory = directoryWith({ 'c.yaml': composition(input), 'x.yaml': content });
  const read = () => readFileSync(join(directory, 'x.yaml'));
  expect(await run(['schema', '--write', ...flags, directory])).toMatchObject({ code: 0, stderr: '' });
  const once = read();
  expect((await run(['schema', '--write', ...flags, directory])).stderr).toContain('declares all that is needed');
  expect(read()).toEqual(once);
  expect((await run(['check', directory])).code).toBe(0);
  expect(readdirSync(directory)).toEqual(['c.yaml', 'x.yaml']);
  return once;
}

describe('printing', () => {
  test('with no XRD, all that may be needed', async () => {
    const { stdout } = await run(['schema', '-'], { stdin: composition(`${INPUT}\n  any: \${xr.spec.x}`) });
    const any = { 'x-kubernetes-preserve-unknown-fields': true };
    expect(parse(stdout)).toEqual({ ...OWN, db: DB, any });
  });

  test('with the XRD, only what it lacks', async () => {
    expect(parse((await run(['schema', '-'], { stdin: `${composition(INPUT)}---\n${xrd()}` })).stdout)).toEqual({
      db: DB,
    });
  });

  test('an XRD alone, without Claims, needs only feedback', async () => {
    const { stdout } = await run(['schema', '-'], { stdin: xrd({}).replace(/ *claimNames.*\n/, '') });
    expect(Object.keys(parse(stdout))).toEqual(['feedback']);
  });
});

test('--observed-generation declares the field for Helm, of which check then does not warn', async () => {
  const result = `${await written(xrd(), '', ['--no-columns', '--observed-generation'])}`;
  const { properties } = parse(result).spec.versions[0].schema.openAPIV3Schema.properties.status;
  expect(properties).toMatchObject({ ...OWN, observedGeneration: { type: 'integer' } });
  expect((await run(['check', '-'], { stdin: `${composition()}---\n${result}` })).stdout).not.toContain('warning');
});

// In these, a line that starts with + is one that is to be added.
const PLAIN = `${XRD_HEAD}    - name: v1   # the first
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status:
              type: object
              properties:
                'arn': {type: "string"}  # café
                  # More about it.
+                claimGeneration:
+                  type: integer
+                feedback:
+                  type: object
+                  x-kubernetes-preserve-unknown-fields: true

            # What users set.
            spec:
              type: object
`;
const NO_STATUS = `${XRD_HEAD}  - name: v1
    schema:
        openAPIV3Schema:
            type: object
            properties:
                spec:
                    description: |
                        Text
                        # that is no comment
+                status:
+                    type: object
+                    properties:
+                        claimGeneration:
+                            type: integer
+                        feedback:
+                            type: object
+                            x-kubernetes-preserve-unknown-fields: true
---
kind: Other`;
const SHARED = `${XRD_HEAD}    - name: v1
      schema: &schema
        openAPIV3Schema:
          type: object
          properties:
            status:
              type: object
              properties:
                feedback:
                  type: object
+                  x-kubernetes-preserve-unknown-fields: true
+                claimGeneration:
+                  type: integer
    - name: v2
      schema: *schema
    - name: v3
      schema:
        <<: *schema
`;
const asGiven = (text) => text.replace(/^\+.*\n/gm, '');
const asWritten = (text) => text.replace(/^\+/gm, '');

describe('writing in place', () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
  test.each([
    ['comments, quotes and blank lines stay', PLAIN, (text) => text],
    ["the file's own indentation is used", NO_STATUS, (text) => text],
    ['no final newline appears', NO_STATUS, (text) => text.replace(/\n---.*/s, '')],
    ['versions that share a schema get the lines once', SHARED, (text) => text],
    ['a BOM and CRLF stay', PLAIN, (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16 stays', PLAIN, utf16],
    ['UTF-16 BE stays', PLAIN, (text) => utf16(text).swap16()],
  ])('%s', async (_, text, save) => {
    expect((await written(save(asGiven(text)))).toString('latin1')).toBe(
      Buffer.from(save(asWritten(text))).toString('latin1'),
    );
  });

  test.each([[2], ['\t'], [0]])('JSON that is indented with %j stays so', async (indent) => {
    const result = (await written(JSON.stringify(parse(asGiven(PLAIN)), null, indent))).toString();
    expect(result).toBe(JSON.stringify(parse(asWritten(PLAIN)), null, indent));
  });

  const under = (status) => `schema:\n        openAPIV3Schema:\n          properties:\n            status:${status}`;
  test.each([
    ['no schema', 'served: true'],
    ['no value', under('  # to do')],
    ['null', under(' ~')],
    ['an empty map', under('\n              properties: {} # none')],
    ['flow style', under(' {type: object, properties: {}, }')],
    ['null in flow style', under(' {properties: null}')],
    ['flow style over several lines', under(' {\n              type: object, # always\n            }')],
    ['a last key with no value', under('\n              description:')],
    ['a list at the end', under('\n              required:\n              - a')],
    ['a scalar that keeps its blank lines', under('\n              description: |+\n                a\n')],
  ])('each version is completed: %s', async (_, rest) => {
    const text = `${XRD_HEAD}    - name: v1\n      ${rest}\n    - name: v2\n      ${rest}\n`;
    const result = (await written(text, INPUT)).toString();
    const declared = parse(result).spec.versions.map(
      ({ schema }) => schema.openAPIV3Schema.properties.status.properties,
    );
    expect(declared).toEqual(Array(2).fill({ ...OWN, db: DB }));
    expect(result.match(/#.*/g)).toEqual(text.match(/#.*/g));
  });

  test('a link stays a link, and the mode stays', async () => {
    const directory = directoryWith({ 'x.yaml': asGiven(PLAIN) });
    const [file, link] = [join(directory, 'x.yaml'), join(directory, 'link.yaml')];
    symlinkSync(file, link);
    chmodSync(file, 0o660);
    await run(['schema', '-w', '--no-columns', link]);
    expect([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual([true, 0o660]);
    expect(readFileSync(file, 'utf8')).toBe(asWritten(PLAIN));
  });

  const aliased = `${XRD_HEAD}    - schema: {openAPIV3Schema: {properties: {spec: &a {type: object}, status: *a}}}\n`;
  test.each([
    ['an anchor that spec uses too', { 'x.yaml': aliased }, 4, 'Nothing was written'],
    ['a field of another type', { 'x.yaml': xrd({ ...OWN, feedback: { type: 'string' } }) }, 1, 'declared as string'],
    ['a byte that is not UTF-8', { 'x.yaml': Buffer.from(asGiven(PLAIN), 'latin1') }, 4, ':18: this line is not UTF-8'],
    ['no XRD', { 'x.yaml': composition() }, 4, 'is not among the files'],
  ])('%s changes nothing', async (_, files, code, text) => {
    const directory = directoryWith(files);
    expect(await run(['schema', '-w', '--no-columns', directory])).toMatchObject({
      code,
      stderr: expect.stringContaining(text),
    });
    expect(readFileSync(join(directory, 'x.yaml'))).toEqual(Buffer.from(files['x.yaml']));
  });
});

describe('names and types', () => {
  const declaredIn = (text) => parse(text).spec.versions[0].schema.openAPIV3Schema.properties.status.properties;

  test('are those that kubectl would send', async () => {
    const { stdout } = await run(['schema', '-'], { stdin: composition('status: {a: y, b: 1_000, c: "y", d: 1:30}') });
    const [boolean, integer, string] = ['boolean', 'integer', 'string'].map((type) => ({ type }));
    expect(parse(stdout)).toMatchObject({ a: boolean, b: integer, c: string, d: string });
  });

  test.each(['a\u200eb', 'a\u2028b', 'a\u0085b', 'a\u200bb', 'a\x7fb', '\ufeffa', 'y', '0o17', '1_0', '.inf', '<<'])(
    'keep the key %j, printed or written',
    async (key) => {
      const input = `status: {${JSON.stringify(key).replace(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)}: 1}`;
      const { stdout } = await run(['schema', '-'], { stdin: composition(input) });
      const [block, flow] = [await written(`${XRD_HEAD}    - name: v1\n`, input), await written(xrd(), input)];
      for (const declared of [parse(stdout), declaredIn(`${block}`), declaredIn(`${flow}`)])
        expect(declared[key]).toEqual({ type: 'integer' });
      expect(`${stdout}${block}${flow}`).toMatch(/^[ -~\n]*$/);
    },
  );
});

describe('a file that does not parse', () => {
  const OTHERS = {
    'renovate.json': '{\n  // why\n  "extends": ["a"] /* and */\n  "b": 1\n}',
    'templates/pod.yaml': '{{- if .Values.on }}\nkind: Pod\n{{- end }}\n',
  };

  test('is noted where it only lies in a directory, and the XRD is written', async () => {
    const directory = directoryWith({ ...OTHERS, 'c.yaml': composition(), 'x.yaml': asGiven(PLAIN) });
    const { code, stderr } = await run(['schema', '-w', '--no-columns', directory]);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/passed over .*renovate.json.*\n.*pod.yaml.*template/)]);
    expect(readFileSync(join(directory, 'x.yaml'), 'utf8')).toBe(asWritten(PLAIN));
    expect(await run(['check', directory])).toMatchObject({ code: 0, stdout: expect.stringContaining('2 warnings') });
  });

  test('is noted too where it cannot be read, and counts for check', async () => {
    const directory = directoryWith({ 'c.yaml': composition(), 'x.yaml': asGiven(PLAIN) });
    symlinkSync('nowhere', join(directory, 'link.yaml'));
    const { code, stderr } = await run(['schema', '-w', '--no-columns', directory]);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/passed over .*link.yaml:1: cannot be read/)]);
    expect(readFileSync(join(directory, 'x.yaml'), 'utf8')).toBe(asWritten(PLAIN));
    expect((await run(['check', directory])).code).toBe(1);
  });

  test('stops the command where it is named', async () => {
    const directory = directoryWith({ 'c.yaml': 'a: [', 'x.yaml': asGiven(PLAIN) });
    const result = await run(['schema', '-w', join(directory, 'c.yaml'), directory]);
    expect(result).toMatchObject({ code: 4, stderr: expect.stringContaining('c.yaml:1') });
    expect(readFileSync(join(directory, 'x.yaml'), 'utf8')).toBe(asGiven(PLAIN));
  });
});

describe('printer columns', () => {
  const VERDICT = { name: 'VERDICT', type: 'string', jsonPath: '.status.feedback.phase' };
  const MESSAGE = { name: 'MESSAGE', type: 'string', jsonPath: '.status.feedback.message', priority: 1 };
  const FOR_CLAIM = {
    name: 'FOR-CLAIM-GENERATION',
    type: 'integer',
    jsonPath: '.status.feedback.observed.claimGeneration',
  };
  const GENERATION = { name: 'GENERATION', type: 'integer', jsonPath: '.metadata.generation' };
  const ALL = [VERDICT, FOR_CLAIM, GENERATION, MESSAGE];
  const SIZE = { name: 'SIZE', type: 'string', jsonPath: '.spec.size' };
  const BLOCK = 'name: SIZE\n        type: string\n        jsonPath: .spec.size  # small or large';
  const columnsIn = (bytes) => parse(`${bytes}`).spec.versions.map((version) => version.additionalPrinterColumns);

  test('are offered as comments, so that the output can be pasted whole', async () => {
    const { stdout } = await run(['schema', '-'], { stdin: xrd({}) });
    expect(parse(stdout)).toEqual(OWN);
    const offer = stdout.slice(stdout.indexOf('# additionalPrinterColumns')).replace(/^# /gm, '');
    expect(parse(offer)).toEqual({ additionalPrinterColumns: ALL });
  });

  test.each([
    ['none', 'served: true', []],
    ['no value', 'additionalPrinterColumns:', []],
    ['an empty list', 'additionalPrinterColumns: [] # none', []],
    ['a list', `additionalPrinterColumns:\n      - ${BLOCK}`, [SIZE]],
    ['an indented list', `additionalPrinterColumns:\n        - ${JSON.stringify(SIZE)}\n      served: true`, [SIZE]],
    ['flow style', `additionalPrinterColumns: [${JSON.stringify(SIZE)}]`, [SIZE]],
  ])('are added to %s', async (_, rest, before) => {
    const text = `${XRD_HEAD}    - name: v1\n      ${rest}\n    - name: v2\n      ${rest}\n`;
    const result = await written(text, '', []);
    expect(columnsIn(result)).toEqual(Array(2).fill([...before, ...ALL]));
    expect(`${result}`.match(/#.*/g)).toEqual(text.match(/#.*/g));
  });

  test('are added once to a list that versions share, and to indented JSON', async () => {
    const shared = `${XRD_HEAD}    - name: v1\n      additionalPrinterColumns: &c\n      - ${BLOCK}\n    - additionalPrinterColumns: *c\n`;
    for (const text of [shared, JSON.stringify(parse(shared), null, 2)])
      expect(columnsIn(await written(text, '', []))).toEqual(Array(2).fill([SIZE, ...ALL]));
  });

  test("give an XRD that shows only the verdict the XR's generations", async () => {
    const text = `${XRD_HEAD}    - name: v1\n      additionalPrinterColumns: ${JSON.stringify([VERDICT, MESSAGE])}\n`;
    const forXr = {
      name: 'FOR-GENERATION',
      type: 'integer',
      jsonPath: '.status.feedback.observed.compositeGeneration',
    };
    const result = await written(text.replace(/ *claimNames.*\n/, ''), '', []);
    expect(columnsIn(result)).toEqual([[VERDICT, MESSAGE, forXr, GENERATION]]);
  });

  test('leave out what a column already shows, and take no name twice', async () => {
    const present = [
      { name: 'APPLIED', type: 'string', jsonPath: ".status.conditions[?(@.type=='Applied')].reason" },
      { ...SIZE, name: 'Message' },
    ];
    const text = `${XRD_HEAD}    - name: v1\n      additionalPrinterColumns: ${JSON.stringify(present)}\n`;
    expect(columnsIn(await written(text, '', []))).toEqual([
      [...present, FOR_CLAIM, GENERATION, { ...MESSAGE, name: 'FEEDBACK-MESSAGE' }],
    ]);
  });
});
