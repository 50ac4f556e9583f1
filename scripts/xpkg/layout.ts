import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const ARCHITECTURES = ['amd64', 'arm64'] as const;
export type Architecture = (typeof ARCHITECTURES)[number];

export const packageFileOf = (architecture: Architecture): string =>
  join(ROOT, 'out', `function-feedback-${architecture}.xpkg`);

/** What the image gives Node, because it cannot be set once Node runs. docs/performance.md gives the reasons. */
export const NODE_FLAGS = [
  '--no-memory-reducer',
  '--max-semi-space-size=16',
  '--initial-old-space-size=64',
  '--heap-growing-percent=75',
  '--no-allocation-site-pretenuring',
  '--no-parallel-scavenge',
  '--no-concurrent-array-buffer-sweeping',
  '--expose-gc',
];
