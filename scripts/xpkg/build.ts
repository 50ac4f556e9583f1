import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { Option, program } from 'commander';
import { craneBuilder, dockerBuilder, type ImageBuilder } from './image.ts';
import { ARCHITECTURES, packageFileOf, ROOT } from './layout.ts';
import { need, reportUserErrors, run } from './programs.ts';

const options = program
  .name('npm run xpkg:build --')
  .description('Builds the Crossplane package for amd64 and arm64, into out/.')
  .addOption(
    new Option('--builder <name>', 'what makes the image (default: crane if installed)').choices(['crane', 'docker']),
  )
  .option('--base <image>', "a multi-platform image with node on its PATH (default: the Dockerfile's)")
  .parse()
  .opts<{ builder?: 'crane' | 'docker'; base?: string }>();

/** The CLI parses every YAML file under its root, so it gets a root that holds only what belongs in the package. */
function stagePackageRoot(scratch: string): string {
  const root = join(scratch, 'root');
  cpSync(join(ROOT, 'package'), root, { recursive: true });
  cpSync(join(ROOT, 'crossplane.yaml'), join(root, 'crossplane.yaml'));
  return root;
}

function buildPackages(buildImage: ImageBuilder, scratch: string): void {
  const root = stagePackageRoot(scratch);
  for (const architecture of ARCHITECTURES) {
    const [image, file] = [join(scratch, `${architecture}.tar`), packageFileOf(architecture)];
    buildImage(architecture, image);
    mkdirSync(dirname(file), { recursive: true });
    const flags = [`--package-root=${root}`, `--embed-runtime-image-tarball=${image}`, `--package-file=${file}`];
    run('crossplane', ['xpkg', 'build', ...flags], scratch);
    console.log(`Built ${relative(ROOT, file)}`);
  }
}

reportUserErrors(() => {
  need('crossplane');
  const builder = options.builder ? need(options.builder) : need('crane', 'docker');
  // A build that fails halfway must not leave an old file to be pushed beside a new one.
  for (const architecture of ARCHITECTURES) rmSync(packageFileOf(architecture), { force: true });
  const scratch = mkdtempSync(join(tmpdir(), 'xpkg-'));
  try {
    buildPackages(builder === 'crane' ? craneBuilder(options.base, scratch) : dockerBuilder(options.base), scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
});
