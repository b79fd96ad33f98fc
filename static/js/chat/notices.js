/** What the chat tells the student outside the conversation: on screen, or to a screen reader. */

import { Overloaded, Refusal, Unreachable } from "./failures.js";
import { word } from "./parts.js";

/** @import { Parts } from "./parts.js" */

// The refusals whose detail is written for a student. The others' are for programmers.
const EXPLAINED = new Set([
  "already_asked", "bad_picture", "briefing_changed", "busy", "empty", "not_found", "not_newest",
  "too_frequent", "too_long", "too_many",
]);

/** @param {Error} error @returns {string} What to tell the student. */
export function explanation(error) {
  if (error instanceof Overloaded) return error.detail;
  if (error instanceof Unreachable) return word("unreachable");
  if (!(error instanceof Refusal)) {
    console.error(error);
    return word("failed");
  }
  if (error.code === "signed_out") return word("signed-out");
  return EXPLAINED.has(error.code) ? error.detail : word(error.code) || word("failed");
}

export class Notices {
  #parts;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    parts.dismiss.addEventListener("click", () => this.clear());
  }

  /** @param {string} text */
  show(text) {
    this.#parts.noticeText.textContent = text;
    this.#parts.signIn.hidden = true;
    this.#parts.notice.hidden = false;
  }

  /** @param {Error} error */
  explain(error) {
    this.show(explanation(error));
    if (error.code !== "signed_out") return;
    this.#parts.signIn.search = new URLSearchParams({ next: location.pathname });
    this.#parts.signIn.hidden = false;
  }

  clear() {
    this.#parts.notice.hidden = true;
  }

  /** @param {string} text */
  announce(text) {
    this.#parts.announcer.replaceChildren(text);
  }
}
