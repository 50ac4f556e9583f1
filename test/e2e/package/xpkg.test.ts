import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { NODE_FLAGS } from '../../../scripts/xpkg/layout.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { copyCheckout, makeScratch } from './checkout.ts';
import { isRoot } from './container.ts';
import { startPod } from './pod.ts';
import { dockerByBuildah, publish, runScript } from './programs.ts';
import { crane, pull, pushStandInBase, startRegistry } from './registry.ts';
import { answer, request } from './sample.ts';

const scratch = makeScratch();
let checkout;
let registry;
let base;

beforeAll(async () => {
  checkout = await copyCheckout(scratch);
  registry = await startRegistry(scratch);
  base = await pushStandInBase(registry.host, scratch);
});

afterAll(async () => {
  await registry?.stop();
  rmSync(scratch, { recursive: true, force: true });
});

const npmRun = (programs, ...args) => runScript(checkout, programs, ...args);

const withCrane = async () => ({ crossplane: await tool('cli-v2'), crane: await tool('crane') });
const withDocker = async () => ({ crossplane: await tool('cli-v1'), docker: await dockerByBuildah(scratch) });

describe('a mistake names its cause', () => {
  test.each([
    ['no Crossplane CLI', ['crane'], [], /^Cannot find crossplane on PATH\. Install /],
    ['no image builder', ['crossplane'], [], /^Cannot find crane or docker on PATH\. Install /],
    ['not the builder asked for', ['crossplane', 'crane'], ['--builder=docker'], /^Cannot find docker on PATH/],
  ])('%s', async (_, names, args, message) => {
    const programs = Object.fromEntries(Object.entries(await withCrane()).filter(([name]) => names.includes(name)));
    const result = await npmRun(programs, 'xpkg:build', `--base=${base.multiPlatform}`, ...args);
    expect(result).toEqual({ code: 1, output: expect.stringMatching(message) });
  });

  test('a base for one architecture, after which the half-built package cannot be pushed', async () => {
    expect(await npmRun(await withCrane(), 'xpkg:build', `--base=${base.amd64Only}`)).toEqual({
      code: 1,
      output: expect.stringContaining('has no linux/arm64 image'),
    });
    expect(await npmRun(await withCrane(), 'xpkg:push', `${registry.host}/half:v0.1.0`)).toEqual({
      code: 1,
      output: 'There is no out/function-feedback-arm64.xpkg. Run "npm run xpkg:build" first.\n',
    });
  });

  // With no CLI on PATH, so that a reference which slips through still goes nowhere.
  test.each(['platform/function-feedback:v0.1.0', 'localhost:5000/function-feedback'])('pushing to %s', async (ref) => {
    const message = expect.stringContaining('needs a registry, a repository and a tag');
    expect(await npmRun({}, 'xpkg:push', ref)).toEqual({ code: 1, output: message });
  });
});

const BUILDS = [
  { name: 'crane', how: 'crane and the v2 CLI', getPrograms: withCrane, skip: false },
  { name: 'dockerfile', how: 'the Dockerfile, run by buildah, and the v1 CLI', getPrograms: withDocker, skip: !isRoot },
];

for (const { name, how, getPrograms, skip } of BUILDS) {
  describe.skipIf(skip)(`the package built with ${how}`, () => {
    const root = join(scratch, `pulled-${name}`);
    let reference;
    const configOf = async (architecture) =>
      JSON.parse(await crane('config', `--platform=linux/${architecture}`, reference));

    beforeAll(async () => {
      reference = `${registry.host}/${name}/function-feedback:v0.1.0`;
      await publish(checkout, await getPrograms(), base.multiPlatform, reference);
      await pull(reference, root);
    });

    test.each(['amd64', 'arm64'])('has an image for %s that starts the function as user 2000', async (architecture) => {
      const image = await configOf(architecture);
      expect(image).toMatchObject({ os: 'linux', architecture });
      expect(image.config).toMatchObject({
        User: '2000:2000',
        Entrypoint: ['node', ...NODE_FLAGS, '/app/dist/main.js'],
      });
      expect(Object.keys(image.config.ExposedPorts).sort()).toEqual(['8080/tcp', '9443/tcp']);
      expect(image.config.Cmd ?? []).toEqual([]);
    });

    test.each(['amd64', 'arm64'])('marks the layer in which Crossplane finds the package on %s', async (arch) => {
      const { layers } = JSON.parse(await crane('manifest', `--platform=linux/${arch}`, reference));
      expect(layers.filter((layer) => layer.annotations?.['io.crossplane.xpkg'] === 'base')).toHaveLength(1);
    });

    test('declares the Function and the Input, and nothing else', () => {
      const objects = parseAllDocuments(readFileSync(join(root, 'package.yaml'), 'utf8')).flatMap(
        (d) => d.toJS() ?? [],
      );
      expect(objects.map(({ kind, metadata }) => [kind, metadata.name])).toEqual([
        ['Function', 'function-feedback'],
        ['CustomResourceDefinition', 'inputs.feedback.fn.crossplane.io'],
      ]);
      expect(objects[0].metadata.annotations['meta.crossplane.io/license']).toBe('Apache-2.0');
    });

    test('adds to the base only the licence and the bundle, with no native code', () => {
      expect(readdirSync(join(root, 'app')).sort()).toEqual(['LICENSE', 'dist', 'proto']);
      expect(readdirSync(join(root, 'app'), { recursive: true }).filter((file) => file.endsWith('.node'))).toEqual([]);
      expect(existsSync(join(root, 'src'))).toBe(false);
    });

    test('lists the packages of the bundle in a bill of materials', () => {
      const { components } = JSON.parse(readFileSync(join(root, 'app/dist/sbom.cdx.json'), 'utf8'));
      const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
      const purlOf = (name) => `pkg:npm/${name.replace('@', '%40')}@${packages[`node_modules/${name}`].version}`;
      const purls = components.map(({ purl }) => purl);
      expect(purls).toEqual(expect.arrayContaining(['@grpc/grpc-js', 'yaml', 'long'].map(purlOf)));
      expect(purls).not.toContain(purlOf('vitest'));
    });

    test.skipIf(!isRoot)('serves with no arguments, as user 2000 on a read-only root', async ({ onTestFinished }) => {
      const pod = await startPod(root, (await configOf('amd64')).config);
      onTestFinished(pod.stop);
      expect(pod.proc('status')).toMatch(/^Uid:(\s+2000){4}$/m);
      expect(pod.proc('mounts')).toMatch(/^\S+ \/ \S+ ro\b/m);

      expect(await pod.call('apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction', request)).toMatchObject(
        answer,
      );
      expect(await pod.call('grpc.health.v1.Health/Check', {})).toEqual({ status: 'SERVING' });
      expect(await pod.metrics()).toMatch(/^# TYPE /m);
      expect(await pod.stop()).toBe(0);
    });
  });
}
