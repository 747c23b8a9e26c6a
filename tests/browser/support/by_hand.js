// For the scripts that are run by hand: tidying up, and goals.

/** Runs `script`, and then ends all that it started. @param {(scope: import("./programs.js").Scope) => Promise<void>} script */
export async function scoped(script) {
  /** @type {(() => unknown)[]} */
  const tidyings = [];
  try {
    await script({ after: (tidy) => tidyings.push(tidy) });
  } finally {
    for (const tidy of tidyings.reverse()) {
      await tidy();
    }
  }
}

/** Returns the goal, marked as `scripts/bench` expects if `figure` misses it. @param {number} figure @param {number} most */
export function atMost(figure, most) {
  if (figure <= most) {
    return `≤ ${most}`;
  }
  process.exitCode = 1;
  return `≤ ${most}: **missed**`;
}

/** @param {number[]} figures */
export function median(figures) {
  return figures.toSorted((a, b) => a - b)[figures.length >> 1];
}
