import type { Resource } from '../api/call.ts';
import { LIMITS } from '../limits.ts';
import type { Json } from '../util/json.ts';
import type { Draft } from './draft.ts';

/** The resources that the Input composes could not fit into a response. */
export class TooLarge extends Error {}

/** Sets a desired resource, and gives up as soon as there is more than Crossplane would accept. */
export function write(draft: Draft, name: string, resource: Resource | undefined): void {
  draft.bytes += leastBytesOf(resource?.object) - leastBytesOf(draft.changes.get(name)?.object);
  draft.changes.set(name, resource);
  if (draft.bytes > LIMITS.responseBytes)
    throw new TooLarge(
      `The resources that the Input composes are larger than the 4 MiB (${LIMITS.responseBytes} bytes) that Crossplane accepts in a response. Compose fewer or smaller resources, or spread them over nested XRs.`,
    );
}

/** As a protobuf Struct, in which each value and each key has at least two tags and two lengths. */
function leastBytesOf(value: Json | undefined): number {
  if (value === undefined) return 0;
  if (typeof value !== 'object' || value === null) return 4 + (typeof value === 'string' ? value.length : 0);
  if (Array.isArray(value)) return value.reduce<number>((sum, item) => sum + leastBytesOf(item), 4);
  let bytes = 4;
  for (const key in value) if (value[key] !== undefined) bytes += 4 + key.length + leastBytesOf(value[key]);
  return bytes;
}
