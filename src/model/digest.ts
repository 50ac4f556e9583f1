import { hash } from 'node:crypto';
import type { Json } from './json.ts';

/** JSON with sorted keys. Digests of it are stored in clusters, so this spelling must never change. */
export function canonicalJson(value: Json | undefined): string {
  // The wire sorts keys, so most values can take the built-in way, which is several times faster.
  if (typeof value !== 'object' || value === null || isSorted(value)) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  let text = '';
  for (const key of Object.keys(value).sort()) {
    const item = value[key];
    if (item !== undefined) text += `${text ? ',' : ''}${JSON.stringify(key)}:${canonicalJson(item)}`;
  }
  return `{${text}}`;
}

function isSorted(value: Json | undefined): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (Array.isArray(value)) return value.every(isSorted);
  let last = '';
  for (const key in value) {
    if (key < last || !isSorted(value[key])) return false;
    last = key;
  }
  return true;
}

export const digestOfText = (text: string, length: number): string => hash('sha256', text).slice(0, length);

export const digestOf = (value: Json | undefined, length = 16): string => digestOfText(canonicalJson(value), length);
