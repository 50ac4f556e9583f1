import { describe, expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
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

  it.each([
    ['an XR with a Claim', xrWith({ claimRef: { namespace: 'team-b' } }), '${xr.spec.claimRef.namespace}'],
    ['one nested in it', xrWith({}, { labels: { 'crossplane.io/claim-namespace': 'team-b' } }), 'claim-namespace"]}'],
  ])('is like %s', (_, xr, fix) => {
    const { passwords, problems } = copied(undefined, both, xr);
    expect([passwords, problems[0]]).toEqual([['last'], expect.stringContaining(fix)]);
    expect(copied(undefined, [secretOf('team-b')], xr).passwords).toEqual(['of-team-b']);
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

describe.each([
  { app: 'a', stage: '${xr.spec.?stage}' },
  { stage: '${xr.spec.?stage.orValue(null)}' },
  '${xr.spec.?labels}',
  '${{"stage": xr.spec.?stage}}',
])('the labels %j, of which one is absent,', (matchLabels) => {
  const readBy = (out) =>
    render({
      input: { required: { all: { apiVersion: 'v1', kind: 'ConfigMap', matchLabels } }, status: { out } },
      required: { all: [{ metadata: { name: 'of-an-earlier-reconcile' } }] },
    });

  it('fetch nothing, and hold no guarded reader', () => {
    const { required, status, unmet, awaiting } = readBy('${size(required.?all.orValue([]))}');
    expect([required, status, unmet, awaiting]).toEqual([{}, { out: 0 }, [], []]);
  });

  it('tell a reader without a guard to take one', () => {
    expect(readBy('${size(required.all)}').unmet[0].message).toContain('guard the read');
  });
});

describe('a required kind', () => {
  const type = { apiVersion: 'example.org/v1', kind: 'Step' };
  const chain = {
    a: { ...type, name: 'a' },
    b: { ...type, name: '${required.a.next}' },
    c: { apiVersion: 'example.org/v1', kind: 'Last', name: '${required.b.next}' },
  };

  /** Calls as Crossplane does, until the requirements stay the same. */
  function reconcile(served, seeded = {}) {
    const given = {
      xr: xrWith({}, { managedFields: [] }),
      capabilities: ['Capabilities', 'RequiredSchemas'],
      input: { required: chain, status: { out: '${required.c.next}' } },
    };
    const answer = (asked, to) => Object.fromEntries(Object.entries(asked).map(([key, it]) => [key, to(it)]));
    const fetch = ({ apiVersion, kind, name }) => {
      if (apiVersion === type.apiVersion && !served.includes(kind)) throw new Error(`no matches for kind ${kind}`);
      return name ? [{ apiVersion, kind, next: `${name}+` }] : [];
    };
    const responses = [call({ ...given, required: seeded })];
    while (JSON.stringify(responses.at(-1).requirements) !== JSON.stringify(responses.at(-2)?.requirements)) {
      const asked = responses.at(-1).requirements;
      const schemas = answer(asked.schemas, ({ kind }) => (served.includes(kind) ? {} : undefined));
      responses.push(call({ ...given, schemas, required: answer(asked.resources, fetch) }));
    }
    return responses;
  }

  it('that the cluster lacks is named, and never asked for', () => {
    expect(reconcile(['Step']).at(-1).conditions.FeedbackConfigured.message).toContain(
      'required.c.kind: the cluster has no kind Last in example.org/v1',
    );
  });

  it('that is there is fetched, in a chain of three too, within the six calls that Crossplane makes', () => {
    const responses = reconcile(['Step', 'Last']);
    expect([responses.at(-1).status.out, responses.length]).toEqual(['a+++', 5]);
  });

  it('is not asked about when Crossplane has sent one of its objects already', () => {
    const [{ requirements }] = reconcile(['Step', 'Last'], { a: [{ ...type, next: 'a+' }] });
    expect(Object.values(requirements.schemas).map(({ kind }) => kind)).not.toContain('Step');
  });
});
