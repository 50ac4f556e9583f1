import { unescape as percentDecoded } from 'node:querystring';
import { SHORTEST_SECRET } from './finder.ts';
import { type Sensitivity, sensitivityOf } from './sensitivity.ts';
import { credentialsIn } from './shapes.ts';
import type { KeyedValue } from './sources.ts';

export interface Part {
  bytes: Buffer;
  /** The bytes, trimmed. */
  text: string;
  sensitivity: Sensitivity;
}

/** What to search for: the value, and the credentials in it, since a URI or a configuration file is seldom quoted whole. */
export function partsOf([key, data]: KeyedValue): Part[] {
  const whole = partOf(key, Buffer.from(data.buffer, data.byteOffset, data.length));
  const within = credentialsIn(whole.text).flatMap(({ start, end }) => {
    const text = whole.text.slice(start, end);
    return [...new Set([text, percentDecoded(text), percentDecoded(text.replaceAll('+', ' '))])];
  });
  return [whole, ...within.map((text) => partOf('password', Buffer.from(text)))].filter(
    ({ text, sensitivity }) => text.length >= SHORTEST_SECRET && sensitivity !== 'Setting',
  );
}

function partOf(key: string, bytes: Buffer): Part {
  const text = bytes.toString().trim();
  return { bytes, text, sensitivity: sensitivityOf(key, text) };
}
