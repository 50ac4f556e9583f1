import { describe, expect, it } from 'vitest';
import { managed, render, secretWith, xrWith } from '../input/stages.ts';

const configMap = (data) => ({ apiVersion: 'v1', kind: 'ConfigMap', data });
const wrapped = (manifest) => ({ ...managed('Object', { manifest }), apiVersion: 'kubernetes.crossplane.io/v1alpha2' });
const annotated = (sum) => ({ spec: { template: { metadata: { annotations: { sum } } } } });
const app = (sum) => ({ name: 'app', template: { apiVersion: 'apps/v1', kind: 'Deployment', ...annotated(sum) } });
const SUM = '${checksum(desired.source)}';

function composed(source, { uid = 'uid-1', text = SUM, input = {}, ...given } = {}) {
  const { desired, holds, problems } = render({
    xr: xrWith({}, { managedFields: [] }),
    desired: { source },
    observed: uid ? { source: { ...source, metadata: { uid } } } : {},
    input: { resources: [app(text)], ...input },
    ...given,
  });
  return { sum: desired.app?.spec.template.metadata.annotations.sum, hold: holds.app, problems };
}

describe.each([
  ['a ConfigMap', configMap],
  ['a Secret', secretWith],
  ['a wrapped Secret', (data) => wrapped(secretWith(data))],
])('the checksum of %s', (_, make) => {
  const { sum } = composed(make({ a: 'hunter2', b: 'x' }));

  it('changes with its data, and with nothing else', () => {
    expect(sum).toMatch(/^[\da-f]{32}$/);
    expect(composed({ ...make({ b: 'x', a: 'hunter2' }), metadata: { labels: { a: 'b' } } }).sum).toBe(sum);
    expect(composed(make({ a: 'hunter3', b: 'x' })).sum).not.toBe(sum);
  });

  it('cannot be worked out without its uid', () => {
    expect(composed(make({ a: 'hunter2', b: 'x' }), { uid: 'uid-2' }).sum).not.toBe(sum);
  });

  it('is the same through a variable', () => {
    const input = { variables: { source: '${desired.source}' } };
    expect(composed(make({ a: 'hunter2', b: 'x' }), { text: '${checksum(variables.source)}', input }).sum).toBe(sum);
  });
});

describe('a checksum', () => {
  const secret = secretWith({ a: 'new' });
  const { sum } = composed(secret);

  it('waits for the creation of its resource, but not under render', () => {
    expect(composed(secret, { uid: '' }).hold.message).toContain('awaits the creation of source');
    expect(composed(secret, { uid: '', xr: xrWith() }).sum).toHaveLength(32);
  });

  it('is the same for stringData, and for what a template took from a connection', () => {
    const source = { name: 'source', template: { ...secretWith({}), stringData: { a: '${connection.db.a}' } } };
    const observed = { db: managed('Db'), source: secretWith({ a: 'old' }, { uid: 'uid-1' }) };
    const given = { observed, desired: { db: managed('Db') }, input: { resources: [source, app(SUM)] } };
    expect(composed(secret, { ...given, connection: { db: { a: 'new' } } }).sum).toBe(sum);
    expect(composed(secret, given).sum).toBe(composed(secretWith({ a: 'old' })).sum);
  });

  it.each([
    ['a template', [], SUM],
    ['an earlier patch', [{ match: { name: 'app' }, merge: annotated(SUM) }], ''],
    ['a patch of every resource', [{ merge: annotated(SUM) }], ''],
  ])('in %s covers what a patch adds to the data', (_, earlier, text) => {
    const patches = [...earlier, { match: { name: 'source' }, merge: { stringData: { a: 'new' } } }];
    expect(composed(secretWith({}), { text, input: { patches } }).sum).toBe(sum);
  });

  it.each(['checksum(observed.source)', 'checksum(xr)', 'checksum(desired.db)'])('%s is refused', (source) => {
    const { problems } = composed(secret, { text: `\${${source}}`, desired: { source: secret, db: managed('Db') } });
    expect(problems[0]).toContain('takes desired.NAME, where NAME is a ConfigMap or a Secret');
  });

  it.each(['sha256(toJson(desired.source))', 'toYaml([desired.source]).sha256()', 'sha256(variables.json)'])(
    'is offered for %s, which would never change',
    (source) => {
      const input = { variables: { json: '${toJson(desired.source)}' } };
      const { hold } = composed(secret, { text: `\${${source}}`, input });
      expect(hold).toMatchObject({ cause: 'Broken', message: expect.stringContaining('use checksum(desired.NAME)') });
    },
  );
});
