// Waits for things that happen in real time.
import { setTimeout as sleep } from "node:timers/promises";

export { sleep };

/**
 * Returns the first thing that `attempt` gives that isn't falsy.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} attempt
 * @returns {Promise<NonNullable<T>>}
 */
export async function eventually(what, attempt, seconds = 30) {
  const deadline = Date.now() + 1000 * seconds;
  while (Date.now() < deadline) {
    const result = await attempt();
    if (result) {
      return result;
    }
    await sleep(25);
  }
  throw new Error(`timed out waiting for ${what}`);
}
