import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/** Waits for a truthy value and gives it. The limit is far beyond need: it only ends a test that has failed. */
export async function until<T>(what: string, probe: () => T | Promise<T>, seconds = 150): Promise<NonNullable<T>> {
  const deadline = Date.now() + seconds * 1000;
  for (let pause = 10; Date.now() < deadline; pause = Math.min(pause * 1.3, 200)) {
    const value = await probe();
    if (value) return value;
    await sleep(pause);
  }
  throw new Error(`Waited ${seconds} seconds in vain for ${what}.`);
}
