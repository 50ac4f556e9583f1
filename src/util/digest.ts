import { hash } from 'node:crypto';
import type { Json } from './json.ts';

const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/;

/** JSON with sorted keys. Digests of it are stored in clusters, so this spelling must never change. */
export function canonicalJson(value: Json | undefined): string {
  if (typeof value === 'string') return quoted(value);
  // The wire sorts keys, so most values can take the built-in way, which is several times faster.
  if (typeof value !== 'object' || value === null || isSorted(value)) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  let text = '';
  for (const key of Object.keys(value).sort()) {
    const item = value[key];
    if (item !== undefined) text += `${text ? ',' : ''}${quoted(key)}:${canonicalJson(item)}`;
  }
  return `{${text}}`;
}

export const quoted = (text: string): string => (NEEDS_NO_ESCAPE.test(text) ? `"${text}"` : JSON.stringify(text));

function isSorted(value: Json | undefined): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (Array.isArray(value)) return value.every(isSorted);
  let last = '';
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    if (key < last || (typeof item === 'object' && !isSorted(item))) return false;
    last = key;
  }
  return true;
}

export const digestOfText = (text: string, length: number): string => hash('sha256', text).slice(0, length);

export const shortDigestOf = (text: string): string => digestOfText(text, 8);

export const digestOf = (value: Json | undefined, length = 16): string => digestOfText(canonicalJson(value), length);
