import { expect, it, onTestFinished } from 'vitest';
import { createMetrics, MOST_REASONS } from '../../src/server/metrics.ts';

async function linesAfter(calls) {
  const metrics = createMetrics(() => 7);
  for (const call of calls)
    metrics.countCall({ outcome: 'Answered', seconds: 0, requestBytes: 1, responseBytes: 1, ...call });
  const { address, close } = await metrics.serve({ host: '127.0.0.1', port: 0 });
  onTestFinished(close);
  const text = await (await fetch(`http://127.0.0.1:${address.port}/metrics`)).text();
  return text.replaceAll('function_feedback_', '').split('\n');
}

it('tells responses near 4 MiB from others', async () => {
  const lines = await linesAfter([2.9, 3.2, 3.9].map((mebibytes) => ({ responseBytes: mebibytes * 2 ** 20 })));
  expect(lines).toContain('response_bytes_bucket{le="3145728"} 1');
  expect(lines).toContain('response_bytes_bucket{le="3670016"} 2');
  expect(lines).toContain('response_bytes_bucket{le="4194304"} 3');
});

it('counts verdicts by phase and reason, in a bounded number of series', async () => {
  const failures = Array.from({ length: MOST_REASONS + 5 }, (_, i) => ({
    verdict: { phase: 'Failed', reason: `R${i}` },
  }));
  const lines = await linesAfter([...failures, failures[0]]);
  expect(lines).toContain('verdicts_total{phase="Failed",reason="R0"} 2');
  expect(lines).toContain('verdicts_total{phase="Failed",reason="Other"} 5');
});

it('shows the calls that wait, and an outcome before it first happens', async () => {
  expect(await linesAfter([])).toEqual(
    expect.arrayContaining(['calls_waiting 7', 'calls_total{outcome="TooLarge"} 0']),
  );
});
