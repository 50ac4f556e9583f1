import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, it, vi } from 'vitest';
import { lettingGo } from '../../src/server/let-go.ts';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

/** Gives the call as a handler holds it, and what gRPC holds below the interceptor only weakly. */
function begin() {
  const made = { onCancel: vi.fn(), sent: [] };
  const below = {
    start: (listener) => Object.assign(made, { end: () => listener.onCancel() }),
    sendStatus: (status) => made.sent.push(status),
    getHost: () => 'localhost',
  };
  const call = lettingGo({}, below);
  call.start({ onCancel: made.onCancel });
  return Object.assign(made, { call, below: new WeakRef(below) });
}

async function isKept(weak) {
  await nextTurn();
  collect();
  return weak.deref() !== undefined;
}

it('passes everything on while a call runs, and drops what comes after its end', () => {
  const { call, end, sent, onCancel } = begin();
  expect(call.getHost()).toBe('localhost');
  call.sendStatus({ code: 0 });
  end();
  call.sendStatus({ code: 2 });
  expect(sent).toEqual([{ code: 0 }]);
  expect(onCancel).toHaveBeenCalledOnce();
});

it("holds gRPC's side of a call until the call ends, and no longer", async () => {
  const { call, end, below } = begin();
  expect(await isKept(below)).toBe(true);
  end();
  expect(await isKept(below)).toBe(false);
  expect(call.getHost()).toBeUndefined();
});
