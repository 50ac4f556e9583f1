import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { stringify } from 'yaml';
import { run } from '../support/run.ts';

export const DEFINITIONS = readFileSync(new URL('definitions.yaml', import.meta.url), 'utf8');

export const TYPE = { apiVersion: 'cloud.example.org/v1', kind: 'Instance' };
export const instance = (forProvider = {}, more = {}) => ({
  ...TYPE,
  spec: { forProvider: { region: 'a', ...forProvider } },
  ...more,
});
export const DB = { name: 'db', template: instance() };
export const NODES = { name: 'node-${item}', forEach: '${xr.spec.zones}', template: instance() };

export const step = (name, input) => ({ step: name, functionRef: { name: `function-${name}` }, input });
export const goTemplate = (template) =>
  step('go-templating', {
    apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
    source: 'Inline',
    inline: { template },
  });
export const PATCH_AND_TRANSFORM = step('pt', {
  apiVersion: 'pt.fn.crossplane.io/v1beta1',
  resources: [{ name: 'cache', base: TYPE }],
});

async function remarksOn(text) {
  const { code, stdout } = await run(['check', '-', '-o', 'json'], { stdin: text });
  const { findings, warnings } = JSON.parse(stdout);
  expect(code).toBe(findings.length > 0 ? 1 : 0);
  return [
    ...findings.map(({ reason, message }) => `${reason} ${message}`),
    ...warnings.map(({ reason, message }) => `warning ${reason} ${message}`),
  ];
}

/** Unless it says otherwise, the Input composes `db` and `node-*`, or for the namespaced App nothing. */
export function filesFor({ before = [], kind = 'XDatabase', spec, ofStep, definitions = DEFINITIONS, ...input }) {
  const ours = { ...step('feedback', { resources: kind === 'App' ? [] : [DB, NODES], ...input }), ...ofStep };
  const document = {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'sample' },
    spec: {
      compositeTypeRef: { apiVersion: 'example.org/v1', kind },
      mode: 'Pipeline',
      pipeline: [...before, ours],
      ...spec,
    },
  };
  return `${stringify(document, { version: '1.1' })}---\n${definitions}`;
}

export const check = (given) => remarksOn(filesFor(given));

export const expectOne = async (given, pattern) => expect(await check(given)).toEqual([expect.stringMatching(pattern)]);
