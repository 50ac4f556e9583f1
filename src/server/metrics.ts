import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { FunctionResponse } from '../api/call.ts';
import type { Address } from './address.ts';

const OUTCOMES = ['Answered', 'Fatal', 'TooLarge', 'InvalidRequest', 'InternalError'] as const;
/** A reason can come from a provider or an Input, and each makes a series. Any further ones count as `Other`. */
export const MOST_REASONS = 200;

const SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5];
const bytesOf = (...kibibytes: number[]) => kibibytes.map((size) => size * 1024);
const REQUEST_BYTES = bytesOf(16, 64, 256, 1024, 2048, 3072, 4096, 16384, 65536);
const RESPONSE_BYTES = bytesOf(16, 64, 256, 1024, 2048, 3072, 3584, 4096);

export interface Call {
  outcome: (typeof OUTCOMES)[number];
  verdict?: FunctionResponse['verdict'];
  seconds: number;
  requestBytes: number;
  responseBytes: number;
}

export interface Metrics {
  countCall(call: Call): void;
  countRefusedClient(): void;
  /** Serves them at /metrics. Rejects if the address cannot be bound. */
  serve(address: Address): Promise<{ address: Address; close(): void }>;
}

export function createMetrics(callsWaiting: () => number): Metrics {
  const registry = new Registry();
  const named = (name: string, help: string) => ({ name: `function_feedback_${name}`, help, registers: [registry] });
  const calls = new Counter({ ...named('calls_total', 'Calls of RunFunction, by outcome.'), labelNames: ['outcome'] });
  const verdicts = new Counter({
    ...named('verdicts_total', 'Answers, by their verdict.'),
    labelNames: ['phase', 'reason'],
  });
  const refused = new Counter(named('refused_clients_total', 'Connections that failed mutual TLS.'));
  const duration = new Histogram({ ...named('call_duration_seconds', 'Time to answer a call.'), buckets: SECONDS });
  const requests = new Histogram({ ...named('request_bytes', 'Size of requests.'), buckets: REQUEST_BYTES });
  const responses = new Histogram({ ...named('response_bytes', 'Size of responses.'), buckets: RESPONSE_BYTES });
  const waiting: Gauge = new Gauge({
    ...named('calls_waiting', 'Calls that wait for their turn.'),
    collect: () => waiting.set(callsWaiting()),
  });
  // Prometheus sees no increase in a series that begins at 1.
  for (const outcome of OUTCOMES) calls.inc({ outcome }, 0);

  const reasons = new Set<string>();
  function countVerdict({ phase, reason = phase }: NonNullable<Call['verdict']>): void {
    if (reasons.size < MOST_REASONS) reasons.add(reason);
    verdicts.inc({ phase, reason: reasons.has(reason) ? reason : 'Other' });
  }

  return {
    countCall({ outcome, verdict, seconds, requestBytes, responseBytes }) {
      calls.inc({ outcome });
      if (verdict) countVerdict(verdict);
      duration.observe(seconds);
      requests.observe(requestBytes);
      responses.observe(responseBytes);
    },
    countRefusedClient: () => refused.inc(),
    serve: (address) => serve(registry, address),
  };
}

async function serve(registry: Registry, address: Address): ReturnType<Metrics['serve']> {
  const server = createServer((request, response) => {
    if (request.url?.split('?')[0] !== '/metrics') return void response.writeHead(404).end('See /metrics\n');
    registry.metrics().then(
      (text) => response.writeHead(200, { 'content-type': registry.contentType }).end(text),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(address), 'listening');
  // The default would wake the process a hundred times a second.
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  return {
    address: { host: address.host, port: (server.address() as AddressInfo).port },
    close: () => server.close().closeAllConnections(),
  };
}
