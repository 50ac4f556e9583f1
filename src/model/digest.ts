import { hash } from 'node:crypto';
import { isObject, type Json } from './json.ts';

/** JSON with sorted keys. Digests of it are stored in clusters, so this spelling must never change. */
export function canonicalJson(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  let text = '';
  for (const key of Object.keys(value).sort()) {
    const item = value[key];
    if (item !== undefined) text += `${text ? ',' : ''}${JSON.stringify(key)}:${canonicalJson(item)}`;
  }
  return `{${text}}`;
}

export const digestOfText = (text: string, length: number): string => hash('sha256', text).slice(0, length);

export const digestOf = (value: Json | undefined, length = 16): string => digestOfText(canonicalJson(value), length);
