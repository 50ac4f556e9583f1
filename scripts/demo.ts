// Starts the real server, and sends it the stages of examples/database over gRPC.

import { styleText } from 'node:util';
import type { Feedback, Phase } from '../src/api/feedback.ts';
import { loadExample } from '../testbed/examples/example.ts';
import { runLastStep } from '../testbed/examples/run-step.ts';
import { connect } from '../testbed/grpc/client.ts';
import type { Plain } from '../testbed/grpc/protobuf.ts';
import { startServer } from '../testbed/grpc/server.ts';

type Style = Parameters<typeof styleText>[0];

const PHASES: Partial<Record<Phase, { mark: string; style: Style }>> = {
  Applied: { mark: '✓', style: 'green' },
  Failed: { mark: '✗', style: 'red' },
};
const PENDING = { mark: '…', style: 'yellow' } as const;

const [LABEL_WIDTH, VERDICT_WIDTH, DETAIL_WIDTH] = [22, 15, 68];

const coloured = process.stdout.isTTY && process.stdout.hasColors();
const paint = (style: Style, text: string) => (coloured ? styleText(style, text) : text);
const row = (label: string, text: string) => `${paint('dim', `   ${label}`.padEnd(LABEL_WIDTH))}${text}`;

function wrap(text: string): string {
  const lines = text.match(new RegExp(`\\S.{0,${DETAIL_WIDTH - 1}}(?=\\s|$)|\\S+`, 'g')) ?? [];
  return lines.join(`\n${' '.repeat(LABEL_WIDTH + VERDICT_WIDTH)}`);
}

/** Crossplane's rules: Ready if the pipeline calls every resource ready, and Synced unless a step failed. */
function crossplaneSays({ desired, results }: Plain): string {
  const ready = Object.values<Plain>(desired.resources).every((resource) => resource.ready === 'READY_TRUE');
  const synced = !results.some(({ severity }: Plain) => severity === 'SEVERITY_FATAL');
  const say = (holds: boolean, word: string) =>
    holds ? paint('green', `✓ ${word}`) : paint('yellow', `… not ${word}`);
  return `${say(ready, 'Ready')}, ${say(synced, 'Synced')}`;
}

function detailOf({ phase, applied, resources, message = '' }: Feedback): string {
  if (phase === 'Applied') return `generation ${applied?.claimGeneration} of the Claim is in effect`;
  const blocker = resources.find((resource) => resource.phase === phase);
  return blocker ? `${blocker.name}: ${blocker.message}` : message;
}

function feedbackSays(feedback: Feedback): string {
  const { mark, style } = PHASES[feedback.phase] ?? PENDING;
  return paint(style, `${mark} ${feedback.phase}`.padEnd(VERDICT_WIDTH)) + wrap(detailOf(feedback));
}

const example = loadExample('database');
const server = await startServer();
const client = connect(server.address);
try {
  console.log('Has my edit been applied? Each step below is a stage of examples/database,');
  console.log(`answered over gRPC by the real function, at ${server.address}.`);
  for (const [index, stage] of example.stages.entries()) {
    const response = await runLastStep(client.run, example, stage);
    console.log(`\n${index + 1}. ${paint('bold', stage.story)}`);
    console.log(row('Crossplane', crossplaneSays(response)));
    console.log(row('function-feedback', feedbackSays(response.desired.composite.resource.status.feedback)));
  }
  console.log('\nReady and Synced are worked out from the same answers, by the rules that Crossplane uses.');
  console.log('To run this and other examples with the Crossplane CLI, see examples/README.md.');
} finally {
  client.close();
  await server.stop();
}
