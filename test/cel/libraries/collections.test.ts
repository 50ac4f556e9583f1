import { expect, it } from 'vitest';
import { render } from '../../input/stages.ts';
import { gives, refuses } from '../cases.ts';

gives([
  ['[[].sum(), [1, 0.5].sum(), [duration("1s"), duration("1m")].sum()]', [0, 1.5, '61s']],
  [
    '[["b", "a"].min(), [].isSorted(), [1, 1, 2.5].isSorted(), [1].indexOf(2), [[1]].indexOf([1.0])]',
    ['a', true, true, -1, 0],
  ],
  ['["bb", "c", "aa"].sortBy(s, size(s))', ['c', 'bb', 'aa']],
  ['["1.10.0", "1.9.0"].sortBy(v, semver(v))', ['1.9.0', '1.10.0']],
  ['distinct([1, 1.0, 1u, "1", b"1", [1], [1.0], {"a": 1}, {"a": 1u}])', [1, '1', 'MQ==', [1], { a: 1 }]],
  [
    '[sets.contains([], []), sets.equivalent([1, 1], [1.0]), sets.intersects([["a,b"]], [["a", "b"]])]',
    [true, true, false],
  ],
  ['sets.equivalent(range(20000), range(20000).reverse())', true],
  ['merge([{"a": {"x": 1}}, {"a": 1}, {"a": {"y": 1}}, {"a": {"z": 1}}])', { a: { y: 1, z: 1 } }],
  ['omit(xr.spec.ports, [80]).size()', 0],
]);

refuses([
  ['[].min()', 'not empty'],
  ['["a"].sum()', 'cannot take string'],
  ['[9223372036854775807, 1].sum()', 'out of the range'],
  ['sort([1, "a"])', 'cannot take'],
  ['[1].sortBy(x, [x])', 'cannot take list'],
  ['merge([1])', 'needs maps'],
]);

it.each([
  'merge(m, {})',
  'merge([{"a": m}, {"a": {}}]).a',
  'compact(m)',
  'omit(m, ["other"])',
  'm.transformMap(k, v, v)',
  '{"key": flatten([values(m)]).distinct().slice(0, 1).sort().compact()[0]}',
])('%s hands on a binary connection key as it is', (source) => {
  const data = `\${cel.bind(m, {"key": base64Decode("/u3+7Q==")}, ${source})}`;
  const { connectionDetails } = render({ input: { connectionDetails: { data } } });
  expect(Buffer.from(connectionDetails.get('key')).toString('hex')).toBe('feedfeed');
});
