import { asString } from '../util/json.ts';
import { conditionOf, type KubeObject } from './object.ts';

/** The composed resources that the API server rejected as invalid. Crossplane names the first three at most. */
export interface Rejections {
  names: string[];
  hasMore: boolean;
}

export function rejectionsOf(xr: KubeObject): Rejections {
  const synced = conditionOf(xr, 'Synced');
  // Crossplane 1.17 to 1.19 say Invalid.
  const list = /(?:Unsynced|Invalid) resources: (.+)/.exec(asString(synced?.message) ?? '')?.[1];
  if (synced?.status !== 'False' || !list) return { names: [], hasMore: false };
  const names = list.split(/,? and |, /);
  const hasMore = /^\d+ more$/.test(names.at(-1) ?? '');
  return { names: hasMore ? names.slice(0, -1) : names, hasMore };
}
