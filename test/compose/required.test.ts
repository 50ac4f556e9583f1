import { describe, expect, it } from 'vitest';
import { managed, render, secretWith, xrWith } from '../input/stages.ts';

describe('a namespaced XR that selects by labels', () => {
  const secretOf = (namespace) => secretWith({ password: `of-${namespace}` }, { namespace });
  const copied = (namespace, found, xr = xrWith({}, { namespace: 'team-b' })) => {
    const template = managed('User', { password: '${base64Decode(item.data.password)}' });
    const input = {
      required: { creds: { apiVersion: 'v1', kind: 'Secret', matchLabels: { app: 'db' }, namespace } },
      resources: [{ name: 'user-${index}', forEach: '${coalesce(required.creds, [])}', template }],
    };
    const result = render({
      xr,
      input,
      required: { creds: found },
      observed: { 'user-0': managed('User', { password: 'last' }) },
    });
    return { ...result, passwords: Object.values(result.desired).map(({ spec }) => spec.forProvider.password) };
  };
  const both = [secretOf('team-a'), secretOf('team-b')];

  it('gets nothing from another namespace, loses nothing, and is told both choices', () => {
    const { passwords, holds, problems } = copied(undefined, both);
    expect([passwords, holds['user-0'].reason]).toEqual([['last'], 'NamespaceNeeded']);
    expect(problems[0]).toMatch(/namespace: \$\{xr\.metadata\.namespace\}.*namespace: "\*"/);
    expect(JSON.stringify([holds, problems])).not.toContain('team-a');
  });

  it.each([
    ['its own objects, where there are no others', undefined, [secretOf('team-b')], ['of-team-b']],
    ['objects that have no namespace', undefined, [secretOf(undefined)], ['of-undefined']],
    ['those of the namespace that it names', 'team-a', both, ['of-team-a']],
    ['all with "*"', '*', both, ['of-team-a', 'of-team-b']],
  ])('gets %s', (_, namespace, found, passwords) => {
    expect(copied(namespace, found).passwords).toEqual(passwords);
  });

  it('does not send "*" to Crossplane', () => {
    expect(copied('*', both).required.creds).toEqual({ apiVersion: 'v1', kind: 'Secret', labels: { app: 'db' } });
  });

  it('is unlike a cluster-scoped XR, which gets all', () => {
    expect(copied(undefined, both, xrWith()).passwords).toHaveLength(2);
  });
});

describe('forEach on required', () => {
  const type = { apiVersion: 'v1', kind: 'ConfigMap' };
  const fetched = (teams, text, exist = ['a', 'b']) => {
    const input = {
      required: { all: { ...type, forEach: '${xr.spec.teams}', name: '${item}' } },
      status: { out: text },
    };
    const given = { xr: xrWith({ teams }), input };
    const find = ({ name }) => (exist.includes(name) ? [{ ...type, metadata: { name }, data: { of: name } }] : []);
    const required = Object.entries(render(given).required).map(([key, selector]) => [key, find(selector)]);
    const { status, unmet } = render({ ...given, required: Object.fromEntries(required) });
    return unmet[0]?.cause ?? status.out;
  };
  const owners = '${required.all.map(c, c.data.of)}';

  it.each([
    ['a list gives a list in its order', ['b', 'a'], owners, ['b', 'a']],
    ['a map gives a map', { x: 'b' }, '${required.all.x.data.of}', 'b'],
    ['an empty list gives one', [], owners, []],
    ['one that is not found is awaited', ['a', 'c'], owners, 'Awaited'],
    ['unless it is guarded', ['a', 'c'], '${required.all.map(c, c.?data.of)}', ['a']],
    ['a missing list is awaited, guarded or not', undefined, '${coalesce(required.all, [])}', 'Awaited'],
    ['too many items are refused', Array.from({ length: 101 }, (_, i) => `t${i}`), owners, 'Broken'],
  ])('%s', (_, teams, text, result) => {
    expect(fetched(teams, text)).toEqual(result);
  });
});
