import { mkdirSync, writeFileSync } from 'node:fs';
import type { Manifest } from '../harness/index.ts';
import type { Variant } from './stage.ts';

const DIRECTORY = new URL('../../recorded/', import.meta.url);

/** With E2E_RECORD set, keeps an object in test/recorded, where the GitOps checks are tried on it. */
export function record({ version, scope, flags = [] }: Variant, moment: string, object: Manifest): void {
  if (!process.env.E2E_RECORD || flags.includes('--enable-ssa-claims=false')) return;
  const { managedFields: _, ...metadata } = object.metadata;
  const file = new URL(`${version}-${scope === 'Claim' ? 'claim' : 'xr'}-${moment}.json`, DIRECTORY);
  mkdirSync(DIRECTORY, { recursive: true });
  writeFileSync(file, `${JSON.stringify({ ...object, metadata }, null, 2)}\n`);
}
