import { spawnSync } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sleep } from '../../../testbed/cluster/until.ts';
import { loadExample, loadExamples } from '../../../testbed/examples/example.ts';
import { MAIN } from '../../../testbed/grpc/server.ts';
import { expectedUnder } from './expected.ts';
import { CLIS, pick, readOutput, startRenderer } from './renderer.ts';

const APPLIED_CONDITION = { Applied: 'True', Progressing: 'False', Failed: 'False' };
const PASSWORDS = /w0rd|r0t(@|%40)ted|cEBzcy93MHJk|cjB0QHRlZC9wQHNz/;

let renderer;
beforeAll(async () => {
  renderer = await startRenderer();
});
afterAll(() => renderer?.stop());

const digestsOf = (resources) =>
  Object.fromEntries(
    Object.entries(resources).map(([name, { metadata }]) => [
      name,
      metadata.annotations['feedback.fn.crossplane.io/digest'],
    ]),
  );

describe.each(CLIS)('the %s CLI', (cli) => {
  const expected = expectedUnder(cli);
  // Functions can set conditions from Crossplane v1.17.
  const showsConditions = cli !== 'v1.16';

  test('has something to assert at every stage of every example', () => {
    const onDisk = loadExamples().flatMap(({ name, stages }) => stages.map((stage) => `${name}/${stage.name}`));
    const asserted = Object.entries(expected).flatMap(([name, stages]) =>
      Object.keys(stages).map((s) => `${name}/${s}`),
    );
    expect(asserted.sort()).toEqual(onDisk.sort());
  });

  for (const example of loadExamples()) {
    test.each(example.stages.map(({ name }, index) => [name, index]))(
      `renders ${example.name}/%s`,
      async (name, index) => {
        const output = readOutput(await renderer.render(cli, example, name));
        const { conditions, ...rest } = expected[example.name][name];
        const pattern = showsConditions && conditions ? { conditions, ...rest } : rest;
        expect(pick(output, pattern)).toEqual(pattern);

        if (showsConditions) {
          expect(output.conditions.Applied.status).toBe(APPLIED_CONDITION[output.phase]);
          expect(output.conditions.FeedbackConfigured).toMatchObject({ status: 'True' });
        }
        expect(output.warnings).toEqual([]);
        const metadata = Object.values(output.resources).map((resource) => resource.metadata);
        expect(JSON.stringify([output.status, metadata])).not.toMatch(PASSWORDS);

        // The stages are refreshed without a CLI. This shows that the real one leads to the same stamps.
        const next = example.stages[index + 1];
        if (next) expect(digestsOf(output.resources)).toEqual(digestsOf(next.observed));
      },
    );

    test(`prints the same bytes when it renders ${example.name} again`, async () => {
      // Without results, among which v2 prints Crossplane's own events in any order.
      const renderAll = async () => {
        const outputs = [];
        for (const { name } of example.stages)
          outputs.push(await renderer.render(cli, example, name, { results: false }));
        return outputs;
      };
      const first = await renderAll();
      // Times are written to the second.
      await sleep(1000);
      expect(await renderAll()).toEqual(first);
    });

    test(`changes nothing when it renders the last stage of ${example.name} on its own result`, async () => {
      const { name, xr } = example.stages.at(-1);
      const first = readOutput(await renderer.render(cli, example, name));
      // Aged, so that a time which is set again shows.
      const aged = JSON.parse(
        JSON.stringify(first.status).replace(/"\d{4}-[\d-]+T[\d:]+Z"/g, '"2023-01-01T00:00:00Z"'),
      );
      // Crossplane dates the conditions itself.
      const status = { ...aged, conditions: first.status.conditions };
      const second = readOutput(await renderer.render(cli, example, name, { xr: { ...xr, status } }));
      expect(second.status).toEqual(status);
      expect(second.resources).toEqual(first.resources);
    });
  }

  test('is explained through a pipe', async () => {
    const input = await renderer.render(cli, loadExample('database'), '4-modifying');
    const { stdout, stderr } = spawnSync(process.execPath, [MAIN, 'explain'], { input, encoding: 'utf8' });
    expect(stderr).toBe('');
    expect(stdout).toMatch(/Claim.*Progressing/);
    expect(stdout).toMatch(/instanceClass/);
    expect(stdout).toMatch(/subnet-group.*Applied/);
  });
});
