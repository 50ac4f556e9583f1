// To refresh the stages after a change to the function or an example: npx vitest run --project unit test/examples -u

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { runFunction } from '../../src/run.ts';
import { decodeRequest } from '../../src/wire/request.ts';
import { encodeResponse } from '../../src/wire/response.ts';
import { carryOver } from '../../testbed/examples/carry-over.ts';
import { byCompositionName, loadExample, loadExamples, parseObjects } from '../../testbed/examples/example.ts';
import { runLastStep } from '../../testbed/examples/run-step.ts';
import { decodeResponse, encodeRequest } from '../../testbed/grpc/protobuf.ts';

const STALE = 'Stale. Refresh with: npx vitest run --project unit test/examples -u';

async function inProcess(request) {
  const received = decodeRequest(encodeRequest(request));
  return decodeResponse(encodeResponse(received, runFunction(received.request, new Date())));
}

describe.each(loadExamples())('$name', (example) => {
  test('each stage holds what the function wrote at the stage before', async () => {
    let [previous, ...rest] = example.stages;
    for (const stage of rest) {
      const { desired } = await runLastStep(inProcess, example, previous);
      expect(Object.keys(stage.observed).sort(), stage.folder).toEqual(Object.keys(desired.resources).sort());

      const files = carryOver(desired, stage);
      for (const [name, text] of Object.entries(files)) {
        if (text) await expect(text, STALE).toMatchFileSnapshot(join(stage.folder, `${name}.yaml`));
      }
      // Going on from memory lets one refresh reach every stage.
      const [observed, required] = [byCompositionName(parseObjects(files.observed)), parseObjects(files.required)];
      previous = { ...stage, xr: parse(files.xr), observed, required };
    }
  });
});

// No CLI prints an XR's own connection details, so the render tests cannot assert this.
test.each([
  ['2-available', 'p%40ss%2Fw0rd'],
  ['4-rotated', 'r0t%40ted%2Fp%40ss'],
])('connection-claim/%s publishes the URI with its password encoded once', async (name, password) => {
  const example = loadExample('connection-claim');
  const stage = example.stages.find((stage) => stage.name === name);
  const { desired } = await runLastStep(inProcess, example, stage);
  expect(String(desired.composite.connectionDetails.uri)).toBe(
    `postgres://app:${password}@billing-q3n7v.c9akciq32.eu-west-1.rds.amazonaws.com:5432/billing`,
  );
});
