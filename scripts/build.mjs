// Bundles the command and all its dependencies into dist/. Beside dist/, it needs only proto/ to run.

import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { cheapenSpreads, withConstants } from './rewrites.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');
const main = join(dist, 'main.js');
const KEEP_STALE_MS = 60_000;

/** Packages that read .proto files relative to their own source, and where in the package those are. */
const PROTO_DIRECTORIES = { 'grpc-health-check': 'proto', '@grpc/reflection': 'build/proto' };

const relocateProtos = {
  name: 'relocate-protos',
  setup({ onLoad }) {
    const filter = new RegExp(`node_modules/(${Object.keys(PROTO_DIRECTORIES).join('|')})/.*\\.js$`);
    onLoad({ filter }, ({ path }) => {
      const directory = dirname(path).split('node_modules/').at(-1);
      const contents = readFileSync(path, 'utf8').replaceAll('__dirname', `(__dist + "vendor/${directory}")`);
      return { contents };
    });
  },
};

const PRELUDE = [
  "import { createRequire as __createRequire } from 'node:module';",
  "import { fileURLToPath as __fileURLToPath } from 'node:url';",
  'const require = __createRequire(import.meta.url);',
  "const __dist = __fileURLToPath(new URL('.', import.meta.url));",
].join('\n');

/** A rename, so that a command that starts meanwhile never reads half a file. */
function install({ path, contents }) {
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, contents, { mode: path === main ? 0o755 : 0o644 });
  renameSync(draft, path);
}

/** The chunks of a recent build stay, for a command that has started and has yet to import them. */
function removeStaleChunks() {
  for (const name of readdirSync(dist).filter((name) => name.endsWith('.js'))) {
    const modified = statSync(join(dist, name), { throwIfNoEntry: false })?.mtimeMs;
    if (Date.now() - modified > KEEP_STALE_MS) rmSync(join(dist, name), { force: true });
  }
}

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: ['src/main.ts'],
  outdir: relative(root, dist),
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // Node holds a script with one character beyond Latin-1 at twice the size.
  charset: 'ascii',
  // Less to parse at start. Names stay, for stack traces.
  minifyWhitespace: true,
  lineLimit: 160,
  banner: { js: PRELUDE },
  plugins: [relocateProtos, cheapenSpreads],
  write: false,
  logLevel: 'warning',
}).catch((error) => {
  if (!error.errors) throw error;
  process.exit(1);
});

mkdirSync(dist, { recursive: true });
for (const [name, directory] of Object.entries(PROTO_DIRECTORIES)) {
  const installed = dirname(fileURLToPath(import.meta.resolve(`${name}/package.json`)));
  cpSync(join(installed, directory), join(dist, 'vendor', name, directory), { recursive: true, force: false });
}
// Tells Node that the chunks are modules, also where dist/ is copied without the project's package.json.
install({ path: join(dist, 'package.json'), contents: '{ "type": "module" }\n' });
for (const { path, text } of outputFiles.toSorted((a, b) => Number(a.path === main) - Number(b.path === main)))
  install({ path, contents: withConstants(text) });
removeStaleChunks();
