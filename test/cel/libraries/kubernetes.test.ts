import { describe } from 'vitest';
import { gives, refuses } from '../cases.ts';

const judges = (test, valid, invalid) =>
  gives([
    ...valid.map((text) => [test.replace('_', `"${text}"`), true]),
    ...invalid.map((text) => [test.replace('_', `"${text}"`), false]),
  ]);

describe('quantities', () => {
  judges(
    'isQuantity(_)',
    ['1', '+.5Ki', '1.', '1E', '1E3', '-2e-3', '5n'],
    ['', 'Mi', '1K', '1ki', '1 Gi', '1e', '1e1.5', '1GiB'],
  );
  gives([
    [
      '[quantity("0.2G") == quantity("200M"), quantity("1Ki") == quantity("1024"), quantity("1") == 1]',
      [true, true, false],
    ],
    [
      '["1.5Gi", "0.5", "1000k", "0.1n", "-0", "0.5Ki", "9Ei"].map(q, quantity(q))',
      ['1536Mi', '500m', '1M', '1n', '0', '512', '9223372036854775807'],
    ],
    ['quantity("9007199254740993").isGreaterThan(quantity("9007199254740992"))', true],
    ['quantity("50k").add(20).sub("20k").asInteger()', 30020],
    ['[quantity("1500m").isInteger(), quantity("10E").isInteger()]', [false, false]],
  ]);
  refuses([
    ['quantity("1500m").asInteger()', 'has a fraction'],
    ['quantity("1e99999999")', 'a quantity is needed'],
    ['quantity("1") < quantity("2")', 'use isLessThan()'],
    ['quantity("1").compareTo(semver("1.0.0"))', 'cannot take quantity and semver'],
  ]);
});

describe('versions', () => {
  judges('isSemver(_)', ['0.0.0', '1.2.3-a.1+b'], ['', 'v1.2.3', '1.2', '01.2.3', '1.2.3 ', '1.2.3-01']);
  judges('isSemver(_, true)', ['v1', '01.02.03-a', '1.00'], ['', '1.2-a', 'vv1', '1.2.3.4']);
  gives([
    ['semver("1.0.0+a") == semver("1.0.0+b")', true],
    [
      '["1.0.0", "1.0.0-a.10", "1.0.0-a.b", "1.0.0-a.9"].map(v, semver(v)).sort()',
      ['1.0.0-a.9', '1.0.0-a.10', '1.0.0-a.b', '1.0.0'],
    ],
  ]);
});

describe('URLs', () => {
  judges(
    'isURL(_)',
    ['/a', 'mailto:a@b', 'https://u:p@[::1]:80/a?b#c', 's3://a_b'],
    ['', 'a/b', '../a', 'https://a:b:c/', 'https://a b/', '/%zz', '/\\n'],
  );
  gives([
    [
      'cel.bind(u, url("HTTPS://Db.Example:443"), [u.getScheme(), u.getHost(), u.getPort(), u.getEscapedPath()])',
      ['https', 'Db.Example:443', '443', ''],
    ],
    [
      'cel.bind(u, url("https://u:p@[::1]:80/a/../%2F#f"), [u.getHost(), u.getHostname(), u.getEscapedPath()])',
      ['[::1]:80', '::1', '/a/../%2F'],
    ],
    ['url("/é b").getEscapedPath()', '/%C3%A9%20b'],
    ['url("/?a=b+c&d&e=%zz&f=1;2&a=%26#g=1").getQuery()', { a: ['b c', '&'], d: [''] }],
  ]);
});

describe('addresses', () => {
  judges(
    'isIP(_)',
    ['0.0.0.0', '::', '64:ff9b::1.2.3.4'],
    ['', '1.2.3', '01.2.3.4', '0x1.2.3.4', 'fe80::1%eth0', '::ffff:1.2.3.4', '::ffff:102:304'],
  );
  judges('isCIDR(_)', ['10.0.0.1/8', '::/128'], ['10.0.0.0/33', '10.0.0.0/08', '10.0.0.0/', '::/129']);
  judges(
    'ip(_).isGlobalUnicast()',
    ['192.168.0.1', 'fd00::1'],
    ['255.255.255.255', '224.0.1.1', '127.1.1.1', 'febf::1', '::'],
  );
  gives([
    [
      '[ip("2001:DB8:0:0:1:0:0:1"), ip("::1.2.3.4"), ip("1:0:2:3:4:5:6:7")]',
      ['2001:db8::1:0:0:1', '::102:304', '1:0:2:3:4:5:6:7'],
    ],
    [
      '[cidr("::/0").containsIP("1.2.3.4"), cidr("10.0.0.0/16").containsCIDR("10.0.0.0/8"), ip("::") == ip("0.0.0.0")]',
      [false, false, false],
    ],
    ['[cidrSubnet("10.1.2.3/16", 4, 15), cidrSubnet("0.0.0.0/0", 0, 0)]', ['10.1.240.0/20', '0.0.0.0/0']],
    ['cidrSubnet("2001:db8::/64", 64, 9007199254740993)', '2001:db8::20:0:0:1/128'],
  ]);
  refuses([
    ['cidrSubnet("2001:db8::/126", 3, 0)', 'does not fit'],
    ['cidrSubnet("10.0.0.0/8", 1, -1)', 'does not fit'],
    ['cidr("10.0.0.0/8").containsIP("ten")', 'an IP address is needed'],
  ]);
});
