import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Counter, collectDefaultMetrics, Histogram, Registry } from 'prom-client';
import type { Address } from './address.ts';

export interface Call {
  outcome: string;
  seconds: number;
  requestBytes: number;
  responseBytes: number;
}

export interface Metrics {
  address: Address;
  record(call: Call): void;
  close(): void;
}

const SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5];
const KIBIBYTES = [16, 64, 256, 1024, 2048, 3072, 4096, 16384, 65536];

/** Serves Prometheus metrics at /metrics. Rejects if the address cannot be bound. */
export async function serveMetrics(address: Address): Promise<Metrics> {
  const registry = new Registry();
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
    record: recorderFor(registry),
    close: () => server.close().closeAllConnections(),
  };
}

function recorderFor(registry: Registry): Metrics['record'] {
  const named = (name: string, help: string) => ({ name: `function_feedback_${name}`, help, registers: [registry] });
  const buckets = KIBIBYTES.map((size) => size * 1024);
  const calls = new Counter({ ...named('calls_total', 'Calls of RunFunction, by outcome.'), labelNames: ['outcome'] });
  const duration = new Histogram({ ...named('call_duration_seconds', 'Time to answer a call.'), buckets: SECONDS });
  const requests = new Histogram({ ...named('request_bytes', 'Size of requests.'), buckets });
  const responses = new Histogram({
    ...named('response_bytes', 'Size of responses. Crossplane takes 4 MiB.'),
    buckets,
  });
  return ({ outcome, seconds, requestBytes, responseBytes }) => {
    calls.inc({ outcome });
    duration.observe(seconds);
    requests.observe(requestBytes);
    responses.observe(responseBytes);
  };
}
