/** Values that outlive the page and are shared between tabs, where the browser allows it. */

const PREFIX = "pandu:";

/** Storage may be blocked or full. What it refuses is kept in memory, for as long as the page. */
export class Store {
  #prefix;
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();

  /** @param {string[]} scope Whose values these are. */
  constructor(...scope) {
    this.#prefix = `${PREFIX}${scope.join(":")}:`;
  }

  /** @param {string} name @returns {any} Null if there is no such value. */
  get(name) {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    try {
      return JSON.parse(localStorage.getItem(this.#prefix + name));
    } catch {
      return null;
    }
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    try {
      localStorage.setItem(this.#prefix + name, JSON.stringify(value));
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, value);
    }
  }

  /** @param {string} name */
  remove(name) {
    this.#unsaved.delete(name);
    if (storedKeys(this.#prefix + name).length) localStorage.removeItem(this.#prefix + name);
  }

  /** @param {string} start @returns {string[]} The names that begin with it. */
  names(start) {
    const saved = storedKeys(this.#prefix).map((key) => key.slice(this.#prefix.length));
    const all = new Set([...saved, ...this.#unsaved.keys()]);
    return [...all].filter((name) => name.startsWith(start));
  }

  /** @param {string} name Whether leaving the page would lose this value. */
  isUnsaved(name) {
    return this.#unsaved.has(name);
  }

  /** @param {string} start @param {() => void} listener Told when another tab changes a value. */
  watch(start, listener) {
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(this.#prefix + start)) listener();
    });
  }
}

/** Phones are shared, so nothing that was typed stays behind after signing out. */
export function forgetEverything() {
  for (const key of storedKeys(PREFIX)) localStorage.removeItem(key);
}

/** @param {string} prefix */
function storedKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
