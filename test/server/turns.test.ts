import { expect, it } from 'vitest';
import {
  SHARED_BYTES,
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
  const add = (connection = newConnection(), bytes = 1000) => {
    const call = { connection, hasBegun: false, end: undefined };
    call.end = turns.wait(connection, bytes, () => Object.assign(call, { hasBegun: true }));
    return call;
  };
  const addMany = (length, connection?, bytes?) => Array.from({ length }, () => add(connection, bytes));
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

it.each([
  [41e6, 1],
  [18e6, 1],
  [SHARED_BYTES / 4, 5],
])('of requests of %i bytes, begins %i at a time', (bytes, count) => {
  const calls = queue().addMany(TURNS, undefined, bytes);
  expect(begun(calls)).toHaveLength(count);
  calls[0].end();
  expect(begun(calls)).toHaveLength(count + 1);
});

it('lets small calls pass a large one, and a large one begin among small ones', () => {
  const { add, addMany } = queue();
  const [before, large, after] = [addMany(3), add(undefined, 64e6), addMany(3)];
  expect(begun([...before, large, ...after])).toHaveLength(7);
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

it.each([
  ['another connection', newConnection(), SILENT_TICKS_WHEN_FULL],
  ['its own connection', undefined, SILENT_TICKS],
])('gives up on a silent call whose size holds up one of %s', (_, other, ticks) => {
  const { add, ticksUntilStall } = queue();
  const { connection } = add(undefined, 41e6);
  add(other ?? connection, 41e6);
  expect(ticksUntilStall()).toBe(ticks);
});

it('gives up on a call that trickles for ever, and never on an idle connection', () => {
  const { add, ticksUntilStall } = queue();
  const { connection, end } = add();
  expect(ticksUntilStall(() => connection.bytesRead++)).toBe(TICKS_PER_TURN);
  end();
  expect(ticksUntilStall()).toBeUndefined();
});
