import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'yaml';
import { tool } from '../../../testbed/tools/index.ts';
import { complete } from '../../../testbed/tools/shell.ts';

export const pathOf = (file: string) => resolve('examples/monitoring', file);
export const read = (file: string) => parse(readFileSync(pathOf(file), 'utf8'));

export const promtool = async (...args: string[]) => complete(await tool('promtool'), args);

/** The queries of each panel by its title, as Grafana sends them when its variables are set to All. */
export const PANELS: Record<string, string[]> = Object.fromEntries(
  read('dashboard.json').panels.map(({ title, targets }) => [
    title,
    targets.map(({ expr }) => expr.replace(/\$(kind|namespace)\b/g, '.*').replaceAll('$__rate_interval', '1m')),
  ]),
);
