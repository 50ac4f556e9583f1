import { describe } from 'vitest';
import { gives, refuses } from '../cases.ts';

describe('positions count code points', () => {
  gives([
    ['["🚀go".substring(1), "🚀go".substring(0, 1), "🚀go".charAt(0), "🚀go".truncate(2)]', ['go', '🚀', '🚀', '🚀g']],
    [
      '["🚀go".indexOf("g"), "🚀g🚀g".indexOf("g", 2), "🚀g🚀g".lastIndexOf("g"), "🚀g🚀g".lastIndexOf("g", 2)]',
      [1, 3, 3, 1],
    ],
    [
      '["🚀go".split(""), "🚀go".split("", 2), "".split(""), "".split(","), "a,".split(",")]',
      [['🚀', 'g', 'o'], ['🚀', 'go'], [], [''], ['a', '']],
    ],
    ['["🚀g".replace("", "-"), "🚀g".replace("", "-", 2), "aa".replace("a", "b", 0)]', ['-🚀-g-', '-🚀-g', 'aa']],
    ['["🚀go".reverse(), size("🚀"), size(b"é")]', ['og🚀', 1, 2]],
    ['["！" < "🚀", sort(["🚀", "！"]), b"x" < b"y"]', [true, ['！', '🚀'], true]],
    ['"\\u0085a\\ufeff ".trim()', 'a\ufeff'],
  ]);
  refuses([
    ['"🚀".substring(2)', 'outside the text'],
    ['"a".truncate(-1)', 'not negative'],
  ]);
});

describe('format', () => {
  gives([
    ['"%.1f %.1f %.0f %f".format([0.25, 0.35, 1e21, xr.spec.two])', '0.2 0.3 1000000000000000000000 2.000000'],
    ['"%.1e %.0e %e".format([9.99, 1e-7, 0.0])', '1.0e+01 1e-07 0.000000e+00'],
    ['"%s %d %x".format([1.5e-7, 1e21, -255])', '0.00000015 1000000000000000000000 -ff'],
  ]);
  refuses([
    ['"%s".format([])', 'fewer values'],
    ['"".format([1])', 'more values'],
    ['"50%".format([1])', 'format() knows'],
    ['"%.999f".format([1.0])', 'format() knows'],
    ['"%d".format(["1"])', 'cannot take string'],
  ]);
});
