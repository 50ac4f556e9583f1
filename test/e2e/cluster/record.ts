import { mkdirSync, writeFileSync } from 'node:fs';
import type { Manifest } from '../../../testbed/cluster/index.ts';
import { hasMergingSyncer, type Variant } from './stage.ts';

const DIRECTORY = new URL('../../recorded/', import.meta.url);

/** With E2E_RECORD set, keeps an object in test/recorded, where the GitOps checks are tried on it. */
export function record(variant: Variant, moment: string, object: Manifest): void {
  if (!process.env.E2E_RECORD || hasMergingSyncer(variant)) return;
  const { version, scope } = variant;
  const { managedFields: _, ...metadata } = object.metadata;
  const file = new URL(`${version}-${scope === 'Claim' ? 'claim' : 'xr'}-${moment}.json`, DIRECTORY);
  mkdirSync(DIRECTORY, { recursive: true });
  writeFileSync(file, `${JSON.stringify({ ...object, metadata }, null, 2)}\n`);
}
