import { expect, it } from 'vitest';
import {
  SILENT_TICKS,
  SILENT_TICKS_WHEN_FULL,
  TICKS_PER_TURN,
  TURNS,
  TURNS_PER_CONNECTION,
  Turns,
} from '../../src/server/turns.ts';

const newConnection = () => ({ bytesRead: 0 });

function queue() {
  const turns = new Turns();
  const add = (connection = newConnection()) => {
    const call = { connection, hasBegun: false, end: undefined };
    call.end = turns.wait(connection, () => Object.assign(call, { hasBegun: true }));
    return call;
  };
  const addMany = (length, connection?) => Array.from({ length }, () => add(connection));
  function ticksUntilStall(beforeEach = () => {}) {
    for (let ticks = 1; ticks < 1000; ticks++) {
      beforeEach();
      if (turns.tick().size > 0) return ticks;
    }
    return undefined;
  }
  return { turns, add, addMany, ticksUntilStall };
}

const begun = (calls) => calls.filter(({ hasBegun }) => hasBegun);

it('begins a few calls, and one more for each that ends', () => {
  const { turns, addMany } = queue();
  const calls = addMany(50);
  expect([begun(calls).length, turns.callsWaiting]).toEqual([TURNS, 50 - TURNS]);
  calls[0].end();
  calls[0].end();
  expect(begun(calls)).toHaveLength(TURNS + 1);
});

it('leaves room for a second connection beside a busy one', () => {
  const { add, addMany } = queue();
  expect(begun(addMany(50, newConnection()))).toHaveLength(TURNS_PER_CONNECTION);
  expect(add().hasBegun).toBe(true);
});

it('gives no turn to a call that was cancelled while it waited', () => {
  const { add, addMany } = queue();
  const running = addMany(TURNS);
  const cancelled = add();
  cancelled.end();
  for (const { end } of running) end();
  expect(cancelled.hasBegun).toBe(false);
});

it('keeps neither the oldest nor the newest call waiting behind a long queue', () => {
  const { addMany } = queue();
  const running = addMany(TURNS);
  const waiting = addMany(100);
  for (const { end } of running.slice(0, 2)) end();
  expect(begun(waiting)).toEqual([waiting[0], waiting[99]]);
});

it.each([
  ['nobody waits', TURNS, SILENT_TICKS],
  ['others wait', TURNS + 1, SILENT_TICKS_WHEN_FULL],
])('gives up on a silent connection when %s', (_, calls, ticks) => {
  const { addMany, ticksUntilStall } = queue();
  addMany(calls);
  expect(ticksUntilStall()).toBe(ticks);
});

it('gives up on a call that trickles for ever, and never on an idle connection', () => {
  const { add, ticksUntilStall } = queue();
  const { connection, end } = add();
  expect(ticksUntilStall(() => connection.bytesRead++)).toBe(TICKS_PER_TURN);
  end();
  expect(ticksUntilStall()).toBeUndefined();
});
