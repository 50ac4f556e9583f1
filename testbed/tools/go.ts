import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fromConda } from './packages.ts';
import { CACHE, complete, onPath } from './shell.ts';

const TOOLCHAIN = '1.27.3';

export interface GoProgram {
  /** Its name in the cache, before the version. */
  name: string;
  module: string;
  version: string;
  /** The main package, below the module. */
  main?: string;
  /** Further `module@version` without which it does not resolve. */
  pins?: string[];
}

/** Any recent Go will do, since it fetches the toolchain that is asked for. */
async function go(args: string[], cwd: string): Promise<string> {
  const env = { GOTOOLCHAIN: `go${TOOLCHAIN}`, GOFLAGS: '-mod=mod', GOWORK: 'off', CGO_ENABLED: '0' };
  return complete(onPath('go') ?? (await fromConda('go', '1')), args, { cwd, env });
}

/** Makes `target` in a throwaway module and renames it into place, so that nothing half-made looks cached. */
async function cached(target: string, program: GoProgram, make: (output: string, module: string) => Promise<unknown>) {
  if (existsSync(target)) return target;
  mkdirSync(dirname(target), { recursive: true });
  const module = mkdtempSync(join(CACHE, 'build-'));
  try {
    const required = [`${program.module}@${program.version}`, ...(program.pins ?? [])];
    const lines = ['module build', `go ${TOOLCHAIN}`, ...required.map((pin) => `require ${pin.replace('@', ' ')}`)];
    writeFileSync(join(module, 'go.mod'), `${lines.join('\n')}\n`);
    await make(join(module, 'output'), module);
    if (!existsSync(target)) renameSync(join(module, 'output'), target);
    return target;
  } finally {
    rmSync(module, { recursive: true, force: true });
  }
}

export const fromGo = (program: GoProgram): Promise<string> =>
  cached(join(CACHE, 'bin', `${program.name}-${program.version}`), program, (output, module) => {
    console.error(`Building ${program.name} ${program.version}, which takes some minutes, once`);
    return go(['build', '-o', output, [program.module, program.main].filter(Boolean).join('/')], module);
  });

/** The directory of Crossplane's own CRDs, which ship in its source. */
export const crdsOf = (core: GoProgram): Promise<string> =>
  cached(join(CACHE, 'crds', core.version), core, async (output, module) => {
    const source = join(JSON.parse(await go(['mod', 'download', '-json', core.module], module)).Dir, 'cluster/crds');
    // File by file, because a copied directory would be read-only, as Go's module cache is.
    mkdirSync(output);
    for (const file of readdirSync(source)) cpSync(join(source, file), join(output, file));
  });
