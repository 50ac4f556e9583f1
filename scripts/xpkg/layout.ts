import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const ARCHITECTURES = ['amd64', 'arm64'] as const;
export type Architecture = (typeof ARCHITECTURES)[number];

export const packageFileOf = (architecture: Architecture): string =>
  join(ROOT, 'out', `function-feedback-${architecture}.xpkg`);
