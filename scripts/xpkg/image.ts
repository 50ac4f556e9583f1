import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as tar from 'tar';
import { type Architecture, NODE_FLAGS, ROOT } from './layout.ts';
import { run, UserError } from './programs.ts';

/** Writes the function's runtime image for one architecture to a tarball. */
export type ImageBuilder = (architecture: Architecture, tarball: string) => void;

export function dockerBuilder(base: string | undefined): ImageBuilder {
  const images = base ? ['--build-arg', `BUILD_IMAGE=${base}`, '--build-arg', `RUNTIME_IMAGE=${base}`] : [];
  return (architecture, tarball) => {
    const tag = `function-feedback-runtime:${architecture}`;
    run('docker', ['build', '--platform', `linux/${architecture}`, ...images, '--tag', tag, ROOT]);
    run('docker', ['save', '--output', tarball, tag]);
  };
}

/** Does what the Dockerfile does, but builds the bundle with this Node and so needs no container. */
export function craneBuilder(base: string | undefined, scratch: string): ImageBuilder {
  const image = base ?? defaultBase();
  const layer = appLayer(scratch);
  return (architecture, tarball) => {
    const platform = `--platform=linux/${architecture}`;
    // crane disregards --platform where an image has only one.
    if (JSON.parse(run('crane', ['config', platform, image])).architecture !== architecture) {
      throw new UserError(`${image} has no linux/${architecture} image. Give --base a multi-platform Node image.`);
    }
    run('crane', [
      'mutate',
      image,
      platform,
      `--append=${layer}`,
      '--user=2000:2000',
      '--exposed-ports=9443/tcp,8080/tcp',
      `--entrypoint=${['node', ...NODE_FLAGS, '/app/dist/main.js'].join(',')}`,
      `--tag=function-feedback-runtime:${architecture}`,
      `--output=${tarball}`,
    ]);
  };
}

function defaultBase(): string {
  const base = /^ARG RUNTIME_IMAGE=(\S+)/m.exec(readFileSync(join(ROOT, 'Dockerfile'), 'utf8'))?.[1];
  if (!base) throw new UserError('The Dockerfile gives RUNTIME_IMAGE no default. Name a Node image with --base.');
  return base;
}

function appLayer(scratch: string): string {
  run(process.execPath, ['scripts/build.mjs'], ROOT);
  for (const path of ['LICENSE', 'proto', 'dist']) {
    cpSync(join(ROOT, path), join(scratch, 'app', path), { recursive: true });
  }
  const file = join(scratch, 'app.tar');
  tar.create(
    {
      file,
      cwd: scratch,
      sync: true,
      // Without owners and times, the same source gives the same digest.
      portable: true,
      noMtime: true,
      // User 2000 must be able to read the files whatever the umask of the checkout.
      onWriteEntry: ({ stat, type }) => {
        if (stat) stat.mode = type === 'Directory' ? 0o755 : 0o644;
      },
    },
    ['app'],
  );
  return file;
}
