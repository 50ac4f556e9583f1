import { gives, refuses } from '../cases.ts';

gives([
  [
    '[duration("-2.25s"), duration("-.5ms"), duration("0"), duration("1.5h1µs")]',
    ['-2.25s', '-0.0005s', '0s', '5400.000001s'],
  ],
  ['duration("-2.25s") == duration("0s") - duration("2250ms")', true],
  ['timestamp("2028-02-29T23:00:00.000000001-01:30")', '2028-03-01T00:30:00.000000001Z'],
  [
    'cel.bind(t, timestamp("1969-12-31T23:59:59.25Z"), [t, int(t), t.getMilliseconds()])',
    ['1969-12-31T23:59:59.25Z', -1, 250],
  ],
  ['["2026-03-29T00:59:59Z", "2026-03-29T01:00:00Z"].map(t, timestamp(t).getHours("Europe/Paris"))', [1, 3]],
  ['timestamp("0050-12-31T23:00:00Z").getDayOfYear("-01:00")', 364],
]);

refuses([
  ...[
    '2027-04-31T12:00:00Z',
    '2027-02-29T00:00:00Z',
    '2027-01-01T24:00:00Z',
    '2027-01-01T00:00:00',
    '2027-01-01',
    '2027-01-01T00:00:00+25:00',
    '',
  ].map((text) => [`timestamp("${text}")`, 'a time that exists']),
  ...['', '1', '1d', 's', '-', '1s ', '1h-1m'].map((text) => [`duration("${text}")`, 'such as 1h30m']),
  ['duration("2562048h")', 'out of range'],
  ['timestamp(253402300800)', 'out of range'],
  ['timestamp(0).getHours("Mars/Olympus")', 'time zone'],
]);
