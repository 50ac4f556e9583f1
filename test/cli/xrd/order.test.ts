import { expect, test } from 'vitest';
import { check, DB, expectOne, goTemplate, instance, NODES, PATCH_AND_TRANSFORM } from './pipelines.ts';

const APP = { name: 'app', template: instance({}, { metadata: { labels: { tier: 'web' } } }) };
/** Each rule is a name or a match, and then the names that it comes after. */
const ordered = (rules, more = {}) => ({
  resources: [DB, NODES, APP],
  order: rules.map(([match, ...after]) => ({ match: typeof match === 'string' ? { name: match } : match, after })),
  ...more,
});

test.each([
  [ordered([['app', 'db', 'bd']]), /^UnknownResource input.order\[0\].after\[1\]: .*named bd; the nearest is db/],
  [ordered([['app', 'nodes-*']]), /^UnknownResource .*the nearest is node-\*/],
  [ordered([['ap', 'db']]), /^UnmatchedRule input.order\[0\].match.name: .*the nearest is app/],
  [
    ordered([
      ['app', 'db'],
      ['db', 'app'],
    ]),
    /^CircularOrder .*: db after app after db$/,
  ],
  [
    ordered([
      ['app', 'node-*'],
      ['node-*', 'db'],
      ['db', 'a*'],
    ]),
    /^CircularOrder .*: app after node-\* after db after app$/,
  ],
  [ordered([[{ kind: 'Instance' }, 'db']]), /^CircularOrder .*: db after db$/],
  [ordered([['node-*', '*']]), /^CircularOrder .*: node-\* after node-\*$/],
  [
    ordered([
      ['node-*', 'db'],
      ['db', 'node-a'],
    ]),
    /^CircularOrder .*: db after node-a after db$/,
  ],
  [
    ordered([
      [{ labels: { tier: 'web' } }, 'db'],
      ['db', 'app'],
    ]),
    /^CircularOrder/,
  ],
  [
    ordered(
      [
        ['a', 'b'],
        ['b', 'a'],
      ],
      { before: [goTemplate('')] },
    ),
    /^CircularOrder/,
  ],
])('an order is wrong: %#', expectOne);

test.each([
  ordered([
    ['app', 'node-*', 'db'],
    ['node-*', 'db'],
  ]),
  ordered([
    ['node-b', 'node-a'],
    ['node-c', 'node-b'],
  ]),
  ordered([
    ['app', 'node-a'],
    ['node-b', 'app'],
  ]),
  ordered([
    [{ labels: { tier: 'data' } }, 'db'],
    ['db', 'app'],
  ]),
  ordered([['app', '*']]),
  ordered([['app', 'cache']], { before: [PATCH_AND_TRANSFORM] }),
  ordered([['app', 'anything']], { before: [goTemplate('')] }),
])('an order is fine: %#', async (given) => expect(await check(given)).toEqual([]));
