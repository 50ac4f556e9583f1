import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fromConda } from './packages.ts';
import { CACHE, complete, onPath } from './shell.ts';

const TOOLCHAIN = '1.27.3';

/** Contents by path. */
type Files = Record<string, string>;

export interface GoProgram {
  /** Its name in the cache, before the version. */
  name: string;
  module: string;
  version: string;
  /** The main package, below the module. */
  main?: string;
  /** Where it keeps its own version, which is otherwise empty. */
  versionVariable?: string;
  /** Further `module@version` without which it does not resolve. */
  pins?: string[];
  /** What takes the place of a module: a `module@version`, or a folder of `files`. */
  replace?: Record<string, string>;
  /** For the throwaway module that it is built in. */
  files?: Files;
}

/** Any recent Go will do, since it fetches the toolchain that is asked for. */
async function go(args: string[], cwd: string): Promise<string> {
  const env = { GOTOOLCHAIN: `go${TOOLCHAIN}`, GOFLAGS: '-mod=mod', GOWORK: 'off', CGO_ENABLED: '0' };
  return complete(onPath('go') ?? (await fromConda('go', '1')), args, { cwd, env });
}

function moduleFor({ module, version, pins = [], replace = {}, files }: GoProgram): Files {
  const lines = [
    'module build',
    `go ${TOOLCHAIN}`,
    ...[`${module}@${version}`, ...pins].map((pin) => `require ${pin.replace('@', ' ')}`),
    ...Object.entries(replace).map(([old, substitute]) => `replace ${old} => ${substitute.replace('@', ' ')}`),
  ];
  return { ...files, 'go.mod': `${lines.join('\n')}\n` };
}

/** Makes `target` in a throwaway module and renames it into place, so that nothing half-made looks cached. */
async function cached(target: string, files: Files, make: (output: string, module: string) => Promise<unknown>) {
  if (existsSync(target)) return target;
  mkdirSync(dirname(target), { recursive: true });
  const module = mkdtempSync(join(CACHE, 'build-'));
  try {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(module, path)), { recursive: true });
      writeFileSync(join(module, path), content);
    }
    await make(join(module, 'output'), module);
    if (!existsSync(target)) renameSync(join(module, 'output'), target);
    return target;
  } finally {
    rmSync(module, { recursive: true, force: true });
  }
}

const build = (name: string, version: string, files: Files, args: string[]): Promise<string> =>
  cached(join(CACHE, 'bin', `${name}-${version}`), files, (output, module) => {
    console.error(`Building ${name} ${version}, which takes some minutes, once`);
    return go(['build', '-o', output, ...args], module);
  });

export function fromGo(program: GoProgram): Promise<string> {
  const { name, module, version, main, versionVariable } = program;
  const flags = versionVariable ? [`-ldflags=-X=${versionVariable}=${version}`] : [];
  return build(name, version, moduleFor(program), [...flags, main ? `${module}/${main}` : module]);
}

/** A program of this repository. Its version is a hash of its source, so that an edit builds it anew. */
export function fromGoSource(directory: string): Promise<string> {
  const names = readdirSync(directory).filter((name) => name === 'go.mod' || name.endsWith('.go'));
  const files = Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(directory, name), 'utf8')]));
  const hash = createHash('sha256').update(JSON.stringify(files)).digest('hex').slice(0, 12);
  return build(basename(directory), hash, files, ['.']);
}

/** A copy of the folder at `path` of a program's source, such as its CRDs. */
export const folderOf = (program: GoProgram, path: string): Promise<string> =>
  cached(join(CACHE, 'crds', `${program.name}-${program.version}`), moduleFor(program), async (output, module) => {
    const source = join(JSON.parse(await go(['mod', 'download', '-json', program.module], module)).Dir, path);
    // File by file, because a copied directory would be read-only, as Go's module cache is.
    mkdirSync(output);
    for (const file of readdirSync(source)) cpSync(join(source, file), join(output, file));
  });
