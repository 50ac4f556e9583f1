import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { stringify } from 'yaml';
import { tool } from '../../../testbed/tools/index.ts';
import { complete, onPath } from '../../../testbed/tools/shell.ts';

export const crane = async (...args: string[]) => complete(await tool('crane'), args);

/** Unpacks an image's filesystem into a new directory, and gives its configuration. */
export async function pull(image: string, root: string) {
  mkdirSync(root);
  await crane('export', '--platform=linux/amd64', image, `${root}.tar`);
  await complete('tar', ['--extract', '--file', `${root}.tar`, '-C', root]);
  return JSON.parse(await crane('config', '--platform=linux/amd64', image)).config;
}

export async function startRegistry(scratch: string) {
  const config = join(scratch, 'registry.yaml');
  const storage = { filesystem: { rootdirectory: join(scratch, 'registry') } };
  writeFileSync(config, stringify({ version: '0.1', storage, http: { addr: '127.0.0.1:0' } }));
  const child = spawn(await tool('docker-registry'), ['serve', config], { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  const host = await new Promise<string>((listening, reject) => {
    createInterface(child.stderr).on('line', (line) => {
      const address = /listening on (127\.0\.0\.1:\d+)/.exec(line)?.[1];
      if (address) listening(address);
    });
    exited.then(() => reject(new Error('docker-registry ended before it listened')), reject);
  });
  return { host, stop: () => child.kill() && exited };
}

/**
 * Pushes a stand-in for the Node base image: the image's version of Node, npm, a shell and their libraries.
 * Its arm64 variant differs only by its label, so it can be built upon but proves nothing about running there.
 */
export async function pushStandInBase(host: string, scratch: string) {
  const root = join(scratch, 'base');
  await copyProgram(await tool('node'), '/usr/local/bin/node', root);
  await copyProgram('/bin/sh', '/bin/sh', root);
  await copyProgram('/usr/bin/env', '/usr/bin/env', root);
  cpSync(join(dirname(realpathSync(onPath('npm') ?? 'npm')), '..'), join(root, 'usr/local/lib/npm'), {
    recursive: true,
  });
  symlinkSync('../lib/npm/bin/npm-cli.js', join(root, 'usr/local/bin/npm'));
  mkdirSync(join(root, 'tmp'));

  const layer = join(scratch, 'base.tar');
  await complete('tar', ['--create', '--file', layer, '--owner=0', '--group=0', '--mode=a+rX', '-C', root, '.']);
  const name = `${host}/node`;
  await crane('append', '--new_layer', layer, '--new_tag', `${name}:bare`);
  for (const architecture of ['amd64', 'arm64']) {
    // The real image has a command too, which must not end up as an argument of the function.
    const config = ['--env=PATH=/usr/local/bin:/usr/bin:/bin', '--cmd=node', `--set-platform=linux/${architecture}`];
    await crane('mutate', `${name}:bare`, ...config, `--tag=${name}:${architecture}`);
  }
  await crane('index', 'append', `--manifest=${name}:amd64,${name}:arm64`, `--tag=${name}:both`);
  return { multiPlatform: `${name}:both`, amd64Only: `${name}:amd64` };
}

async function copyProgram(program: string, to: string, root: string) {
  cpSync(program, join(root, to), { dereference: true });
  // The loader is named by its path. It finds the other libraries by name, in /usr/lib.
  for (const [, name, path] of (await complete('ldd', [program])).matchAll(/(?:(\S+) => )?(\/\S+) \(0x/g)) {
    cpSync(path, resolve(root, `.${resolve('/usr/lib', name ?? path)}`), { dereference: true });
  }
}
