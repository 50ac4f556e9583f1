import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { composition, OWN, XRD_HEAD, xrd } from './support/documents.ts';
import { directoryWith, run } from './support/run.ts';

const INPUT = 'status:\n  db:\n    url: https://${xr.spec.host}';
const DB = { type: 'object', properties: { url: { type: 'string' } } };

/** Writes twice, as the second time must change nothing, and has `check` agree. */
async function written(content, input = '') {
  const directory = directoryWith({ 'c.yaml': composition(input), 'x.yaml': content });
  const read = () => readFileSync(join(directory, 'x.yaml'));
  expect(await run(['schema', '--write', directory])).toMatchObject({ code: 0, stderr: '' });
  const once = read();
  expect((await run(['schema', '--write', directory])).stderr).toContain('declares all that is needed');
  expect(read()).toEqual(once);
  expect((await run(['check', directory])).code).toBe(0);
  expect(readdirSync(directory)).toEqual(['c.yaml', 'x.yaml']);
  return once;
}

describe('printing', () => {
  test('with no XRD, all that may be needed', async () => {
    const { stdout } = await run(['schema', '-'], { stdin: composition(`${INPUT}\n  any: \${xr.spec.x}`) });
    const any = { 'x-kubernetes-preserve-unknown-fields': true };
    expect(parse(stdout)).toEqual({ ...OWN, observedGeneration: { type: 'integer' }, db: DB, any });
  });

  test('with the XRD, only what it lacks', async () => {
    expect(parse((await run(['schema', '-'], { stdin: `${composition(INPUT)}---\n${xrd()}` })).stdout)).toEqual({
      db: DB,
    });
  });

  test('an XRD alone, without Claims, needs observedGeneration', async () => {
    const { stdout } = await run(['schema', '-'], { stdin: xrd({}).replace(/ *claimNames.*\n/, '') });
    expect(Object.keys(parse(stdout))).toEqual(['observedGeneration', 'feedback']);
  });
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
    ['Latin-1 stays', PLAIN, (text) => Buffer.from(text, 'latin1')],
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
    await run(['schema', '-w', link]);
    expect([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual([true, 0o660]);
    expect(readFileSync(file, 'utf8')).toBe(asWritten(PLAIN));
  });

  const aliased = `${XRD_HEAD}    - schema: {openAPIV3Schema: {properties: {spec: &a {type: object}, status: *a}}}\n`;
  test.each([
    ['an anchor that spec uses too', { 'x.yaml': aliased }, 4, 'Nothing was written'],
    ['a field of another type', { 'x.yaml': xrd({ ...OWN, feedback: { type: 'string' } }) }, 1, 'declared as string'],
    ['a broken file beside it', { 'x.yaml': xrd({}), 'y.yaml': 'a: [' }, 4, 'y.yaml:1'],
    [
      'a name that Latin-1 cannot hold',
      { 'x.yaml': Buffer.from(asGiven(PLAIN), 'latin1'), 'c.yaml': composition('status: {名: a}') },
      4,
      'Nothing was written',
    ],
    ['no XRD', { 'x.yaml': composition() }, 4, 'is not among the files'],
  ])('%s changes nothing', async (_, files, code, text) => {
    const directory = directoryWith(files);
    expect(await run(['schema', '-w', directory])).toMatchObject({ code, stderr: expect.stringContaining(text) });
    expect(readFileSync(join(directory, 'x.yaml'))).toEqual(Buffer.from(files['x.yaml']));
  });
});
