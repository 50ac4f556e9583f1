import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { sleep } from '../../../testbed/cluster/index.ts';

/** Long enough for a verdict that is early to be seen. */
const HOLD_MS = 2000;
/** A statement follows its length, whose last byte can be a letter. */
const CHANGE = /(ALTER|CREATE|DROP|GRANT|REVOKE) /;

/** Holds each statement that changes something. Its answer waits for `afterChange`, so the provider never knows first. */
export async function startProxy(serverPort: number, afterChange: () => Promise<unknown>) {
  let isDown = false;

  async function relay(client: Socket): Promise<void> {
    const server = connect(serverPort, '127.0.0.1');
    let hasChanged = false;
    async function* statements(chunks: AsyncIterable<Buffer>) {
      for await (const chunk of chunks) {
        const isChange = CHANGE.test(chunk.toString());
        if (isChange) await sleep(HOLD_MS);
        hasChanged ||= isChange;
        yield chunk;
      }
    }
    async function* answers(chunks: AsyncIterable<Buffer>) {
      for await (const chunk of chunks) {
        if (hasChanged) await afterChange();
        yield chunk;
      }
    }
    // The provider hangs up after each statement, which ends either direction with an error.
    await Promise.allSettled([pipeline(client, statements, server), pipeline(server, answers, client)]);
  }

  const proxy = createServer((client) => (isDown ? client.resetAndDestroy() : relay(client))).listen(0, '127.0.0.1');
  await once(proxy.unref(), 'listening');
  return {
    port: (proxy.address() as AddressInfo).port,
    setDown(down: boolean) {
      isDown = down;
    },
  };
}
