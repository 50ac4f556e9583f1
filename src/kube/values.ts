import { isObject, type Json } from '../util/json.ts';

/** A value that Go leaves out when it writes JSON. */
export function isZero(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isObject(value) ? Object.values(value).every(isZero) : !value;
}

const QUANTITY = /^(\d{1,20}(?:\.\d{1,20})?|\.\d{1,20})(m|k|[MGTP]|[KMGTP]i)?$/;

/** The number that a Kubernetes quantity stands for. */
export function amountOf(value: Json): number | undefined {
  const [, digits, unit] = (typeof value === 'object' ? null : QUANTITY.exec(String(value))) ?? [];
  if (digits === undefined) return undefined;
  if (!unit) return Number(digits);
  if (unit === 'm') return Number(digits) / 1000;
  return Number(digits) * (unit.endsWith('i') ? 1024 : 1000) ** ('KMGTP'.indexOf(unit.charAt(0).toUpperCase()) + 1);
}

/** `0.5` and `500m`, or `2` and `"2"`; but not the versions `"16.1"` and `"16.10"`. */
export function isSameQuantity(a: Json, b: Json): boolean {
  if (typeof a === 'object' || typeof b === 'object') return false;
  const isBareText = (value: Json) => typeof value === 'string' && /\d$/.test(value);
  if (isBareText(a) && isBareText(b)) return a === b;
  const amount = amountOf(a);
  return amount !== undefined && amount === amountOf(b);
}
