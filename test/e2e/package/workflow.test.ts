import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { tool } from '../../../testbed/tools/index.ts';
import { CACHE, complete } from '../../../testbed/tools/shell.ts';
import { copyCheckout, makeScratch } from './checkout.ts';
import { crane, pushStandInBase, startRegistry } from './registry.ts';

const WORKFLOW = '.github/workflows/ci.yaml';
const { release, ...checks } = parse(readFileSync(WORKFLOW, 'utf8')).jobs;
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

test('actionlint accepts the workflow', async () => {
  expect(await complete(await tool('actionlint'), [WORKFLOW])).toBe('');
});

test('every folder of end-to-end tests has a job, and a release waits for all jobs', () => {
  const folders = readdirSync('test/e2e', { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(checks['end-to-end'].strategy.matrix.folder).toEqual(folders.map(({ name }) => name));
  expect(release.needs).toEqual(Object.keys(checks));
});

describe('the release job', () => {
  const scratch = makeScratch();
  const published = join(scratch, 'published');
  let checkout;
  let registry;

  beforeAll(async () => {
    checkout = await copyCheckout(scratch);
    registry = await startRegistry(scratch);
    const { multiPlatform } = await pushStandInBase(registry.host, scratch);
    writeFileSync(join(checkout, 'Dockerfile'), `ARG RUNTIME_IMAGE=${multiPlatform}\n`);
    // Stands in for `gh release create TAG --verify-tag --notes TEXT FILES`.
    for (const folder of [published, join(scratch, 'bin')]) mkdirSync(folder);
    writeFileSync(join(scratch, 'bin/gh'), `#!/bin/sh\nshift 6\ncp "$@" '${published}'\n`, { mode: 0o755 });
  });

  afterAll(async () => {
    await registry?.stop();
    rmSync(scratch, { recursive: true, force: true });
  });

  /** Runs the job's shell steps as a runner would, with the test's registry in place of GitHub's. */
  async function runFor(tag) {
    const env = {
      HOME: scratch,
      DOCKER_CONFIG: join(scratch, 'docker'),
      E2E_CACHE_DIR: CACHE,
      RUNNER_TEMP: scratch,
      GITHUB_PATH: join(scratch, 'path'),
      GITHUB_ACTOR: 'example',
      GITHUB_REPOSITORY: 'Example/Function-Feedback',
      GITHUB_REF_NAME: tag,
      TOKEN: 'unused',
      npm_config_update_notifier: 'false',
    };
    for (const { run } of release.steps.filter(({ run }) => run)) {
      const added = existsSync(env.GITHUB_PATH) ? readFileSync(env.GITHUB_PATH, 'utf8').replaceAll('\n', ':') : '';
      const options = { cwd: checkout, env: { ...env, PATH: added + process.env.PATH } };
      await complete('bash', ['-ec', run.replaceAll('ghcr.io', registry.host)], options);
    }
  }

  test('stops at a tag that is not the version', async () => {
    await expect(runFor('v99.0.0')).rejects.toThrow(`The tag is v99.0.0, but package.json says v${version}.`);
  });

  test("pushes both architectures to the repository's own address, and publishes the command", async () => {
    await runFor(`v${version}`);
    const { manifests } = JSON.parse(await crane('manifest', `${registry.host}/example/function-feedback:v${version}`));
    expect(manifests.map(({ platform }) => platform.architecture).sort()).toEqual(['amd64', 'arm64']);
    expect(await complete('sha256sum', ['--check', 'SHA256SUMS'], { cwd: published })).toBe(
      `function-feedback-${version}.tgz: OK\nsbom.cdx.json: OK\n`,
    );
  });
});
