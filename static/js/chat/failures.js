/** The ways a request fails, and waiting out those that pass. */

const LONGEST_PAUSE_MS = 30_000;

/** The server answered no. Asking again unchanged will not help. */
export class Refusal extends Error {
  /** @param {string} code @param {string} detail */
  constructor(code, detail) {
    super(code);
    this.code = code;
    this.detail = detail;
  }
}

/** No usable answer came. The request may or may not have been carried out. */
export class Unreachable extends Error {}

/** The server has too much to do, and said when to come back. */
export class Overloaded extends Unreachable {
  /** @param {string} detail @param {number} seconds */
  constructor(detail, seconds) {
    super("overloaded");
    this.detail = detail;
    this.seconds = seconds;
  }
}

/**
 * Repeat a request that is safe to repeat until the server answers it.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} signal Ends the attempts. The result is then undefined.
 * @param {(error: Unreachable) => void} onSetback
 * @returns {Promise<T | undefined>}
 */
export async function persist(attempt, signal, onSetback) {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      const result = await attempt();
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (signal.aborted) break;
      if (!(error instanceof Unreachable)) throw error;
      onSetback(error);
      await pause(failures, error.seconds ?? 0);
    }
  }
}

/** @param {number} failures @param {number} leastSeconds */
function pause(failures, leastSeconds) {
  // The jitter keeps a whole class from coming back in the same instant after a restart.
  const delay = Math.min(1000 * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const timer = setTimeout(wake, leastSeconds * 1000 + delay);
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);

    function wake() {
      clearTimeout(timer);
      removeEventListener("online", wake);
      document.removeEventListener("visibilitychange", wake);
      resolve();
    }
  });
}
