import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '../../../testbed/tools/index.ts';
import { complete } from '../../../testbed/tools/shell.ts';
import { copyCheckout, makeScratch } from '../package/checkout.ts';
import { publish } from '../package/programs.ts';
import { pull, pushStandInBase, startRegistry } from '../package/registry.ts';
import type { PullImage } from './kubelet.ts';

const REGISTRY = 'registry.example.org';

/** A registry on loopback that takes the place of the one in docs/install.md. */
export async function startPackages() {
  const scratch = makeScratch();
  const checkout = await copyCheckout(scratch);
  const registry = await startRegistry(scratch);
  const base = await pushStandInBase(registry.host, scratch);
  const programs = { crossplane: await tool('cli-v1'), crane: await tool('crane') };
  const local = (reference: string) => reference.replace(REGISTRY, registry.host);

  /** Builds and pushes the checkout, as the version that the tag names. */
  async function release(reference: string): Promise<void> {
    const file = join(checkout, 'package.json');
    const version = reference.split(':v').at(-1);
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), version }));
    await publish(checkout, programs, base.multiPlatform, local(reference));
  }

  /** Pushes a package that holds nothing but this crossplane.yaml. */
  async function pushBare(reference: string, crossplaneYaml: string): Promise<void> {
    const cwd = mkdtempSync(join(scratch, 'bare-'));
    writeFileSync(join(cwd, 'crossplane.yaml'), crossplaneYaml);
    for (const args of [['build'], ['push', local(reference)]]) {
      await complete(programs.crossplane, ['xpkg', ...args], { cwd, env: { HOME: scratch } });
    }
  }

  const pulled = new Map<string, ReturnType<PullImage>>();
  const pullImage: PullImage = (image) => {
    if (!image.startsWith(`${registry.host}/`)) throw new Error(`${image} is not in the test's registry.`);
    const root = join(scratch, `pulled-${pulled.size}`);
    if (!pulled.has(image))
      pulled.set(
        image,
        pull(image, root).then((config) => ({ root, config })),
      );
    return pulled.get(image) as ReturnType<PullImage>;
  };

  /** Has Crossplane fetch from this registry, so that the page's manifests can be applied as they stand. */
  const imageConfig = {
    apiVersion: 'pkg.crossplane.io/v1beta1',
    kind: 'ImageConfig',
    metadata: { name: 'test-registry' },
    spec: { matchImages: [{ type: 'Prefix', prefix: REGISTRY }], rewriteImage: { prefix: registry.host } },
  };

  async function stop(): Promise<void> {
    await registry.stop();
    rmSync(scratch, { recursive: true, force: true });
  }

  return { release, pushBare, pullImage, imageConfig, stop };
}
