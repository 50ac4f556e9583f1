// Bundles the command and all its dependencies into dist/. Beside dist/, it needs only proto/ to run.

import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { billOfMaterials, licencesOf, packagesOf } from './bundled.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');

/** These packages read their .proto files from `${__dirname}/../../proto`, which the prelude makes dist/proto. */
const PROTO_DIRECTORIES = ['grpc-health-check/proto', '@grpc/reflection/build/proto'];

/** What CommonJS dependencies expect to find, and an ES module lacks. */
const PRELUDE = [
  "import { createRequire as __createRequire } from 'node:module';",
  "import { fileURLToPath as __fileURLToPath } from 'node:url';",
  'const require = __createRequire(import.meta.url);',
  "const __dirname = __fileURLToPath(new URL('build/src', import.meta.url));",
].join('\n');

rmSync(dist, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: ['src/main.ts'],
  outdir: 'dist',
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
  // The Kubernetes client brings this stand-in for Node's URL and never uses it. Loading it prints a deprecation warning.
  alias: { 'whatwg-url': 'node:url' },
  metafile: true,
  logLevel: 'warning',
}).catch((error) => {
  if (!error.errors) throw error;
  process.exit(1);
});

for (const directory of PROTO_DIRECTORIES)
  cpSync(join(root, 'node_modules', directory), join(dist, 'proto'), { recursive: true });
// Tells Node that the chunks are modules, also where dist/ is copied without the project's package.json.
writeFileSync(join(dist, 'package.json'), '{ "type": "module" }\n');
const bundled = packagesOf(Object.keys(metafile.inputs), root);
writeFileSync(join(dist, 'THIRD_PARTY_LICENSES'), licencesOf(bundled));
writeFileSync(join(dist, 'sbom.cdx.json'), billOfMaterials(bundled, root));
