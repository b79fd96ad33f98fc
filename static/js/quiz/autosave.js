/** Answers wait on the device until the server has them, so a reload or lost signal loses none. */

import { csrfToken } from "../csrf.js";
import { Store } from "../storage.js";

const TIMEOUT = 15_000;
const RETRY = 3000;

/** @param {string} attempt Holds, by question number, the values that the server lacks. */
export const unsentAnswers = (attempt) => new Store("attempt", attempt);

/** Sends "state" (saving, saved, offline or refused) and "receipt" events. */
export class Autosave extends EventTarget {
  #form;
  #unsent;
  #timer;
  #last = Promise.resolve();

  /** @param {HTMLFormElement} form */
  constructor(form) {
    super();
    this.#form = form;
    this.#unsent = unsentAnswers(form.dataset.attempt);
  }

  /** @returns {[string, string[]][]} */
  get waiting() {
    return this.#unsent.names("").map((number) => [number, this.#unsent.get(number)]);
  }

  /** Whether leaving the page would lose an answer, because the browser stores nothing. */
  get isAtRisk() {
    return this.#unsent.names("").some((number) => this.#unsent.isUnsaved(number));
  }

  /** @param {string} number @param {string[]} values @param {number} delay In milliseconds. */
  keep(number, values, delay) {
    this.#unsent.set(number, values);
    this.#tell("state", "saving");
    this.#later(delay);
  }

  /** One request at a time, or an older answer could overtake a newer. Null if it failed. */
  send() {
    this.#last = this.#last.then(() => this.#sendWaiting());
    return this.#last;
  }

  async #sendWaiting() {
    clearTimeout(this.#timer);
    const sent = this.waiting;
    const { receipt, failure } = await this.#post(sent);
    if (failure) {
      this.#tell("state", failure);
      // Spread out, so that a class doesn't come back to a restarted server all at once.
      this.#later(RETRY * (1 + Math.random()) * (failure === "refused" ? 5 : 1));
      return null;
    }
    for (const [number, values] of receipt.was_late ? [] : sent) {
      const isCurrent = JSON.stringify(this.#unsent.get(number)) === JSON.stringify(values);
      if (isCurrent) this.#unsent.remove(number);
    }
    this.#tell("state", this.waiting.length ? "saving" : "saved");
    this.#tell("receipt", receipt);
    return receipt;
  }

  async #post(answers) {
    const body = new URLSearchParams({ csrfmiddlewaretoken: csrfToken(this.#form) });
    for (const [number, values] of answers) {
      body.set(`shown-${number}`, "");
      for (const value of values) body.append(`answer-${number}`, value);
    }
    try {
      const options = { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout?.(TIMEOUT) };
      const response = await fetch(this.#form.dataset.save, options);
      if (response.ok) return { receipt: await response.json() };
      return { failure: response.status >= 500 ? "offline" : "refused" };
    } catch {
      return { failure: "offline" };
    }
  }

  #later(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), delay);
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
