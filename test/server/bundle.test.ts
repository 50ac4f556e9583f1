import { expect, it } from 'vitest';
import { withConstants } from '../../scripts/rewrites.mjs';

it('makes a constant of a top-level variable that is set once', () => {
  expect(withConstants('var f = () => a; var a = 1; f(a);')).toBe('const f = () => a; const a = 1; f(a);');
});

it.each([
  'var a;',
  'var a = 1; function f() { a = 2; }',
  'var a = 1; a++;',
  'var a = 1; [a] = [2];',
  'var a = 1; for (a of [2]);',
  'var a = 1; var a = 2;',
  'var a = 1, b;',
  'var Enum = make(Enum || {});',
  'use(a); var a = 1;',
  'function f() { var a = 1; }',
])('leaves `%s` alone', (code) => {
  expect(withConstants(code)).toBe(code);
});
