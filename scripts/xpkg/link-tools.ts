// Usage: tsx scripts/xpkg/link-tools.ts DIRECTORY
// Puts the Crossplane CLI and crane there, in the versions that the package is tested with.

import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { program } from 'commander';
import { tool } from '../../testbed/tools/index.ts';

const [directory = ''] = program.argument('<directory>').parse().args;

mkdirSync(directory, { recursive: true });
symlinkSync(await tool('cli-v2'), join(directory, 'crossplane'));
symlinkSync(await tool('crane'), join(directory, 'crane'));
