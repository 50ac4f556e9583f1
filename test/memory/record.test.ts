import { expect, it } from 'vitest';
import { readRecord, writeRecord } from '../../src/memory/record.ts';

it.each([
  ['Creation', '{"paths":[{"path":"size","unborn":true}]}'],
  ['SecretData', '{"paths":[{"path":"size","secret":true}]}'],
  ['Move', '{"paths":[{"moves":true,"path":"size"}]}'],
  ['Reference', '{"paths":[{"path":"size","resolved":true}]}'],
])('stores a witness of the sort %s as %s', (is, text) => {
  const record = { paths: [{ path: 'size', is }] };
  expect(readRecord(text)).toEqual(record);
  expect(writeRecord(record)).toBe(text);
});
