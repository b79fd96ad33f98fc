/** What the chat tells the student outside the conversation: on screen, or to a screen reader. */

import { Refusal, Unreachable } from "./failures.js";
import { word } from "./parts.js";

/** @import { Parts } from "./parts.js" */

// The refusals whose detail is written for a student. The others' are for programmers.
const EXPLAINED = new Set([
  "busy", "empty", "not_found", "not_newest", "overloaded", "too_frequent", "too_long",
]);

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
    if (error instanceof Unreachable) {
      this.show(word("unreachable"));
    } else if (!(error instanceof Refusal)) {
      this.show(word("failed"));
      console.error(error);
    } else if (error.code === "signed_out") {
      this.show(word("signed-out"));
      this.#parts.signIn.search = new URLSearchParams({ next: location.pathname });
      this.#parts.signIn.hidden = false;
    } else {
      this.show(EXPLAINED.has(error.code) ? error.detail : word(error.code) || word("failed"));
    }
  }

  clear() {
    this.#parts.notice.hidden = true;
  }

  /** @param {string} text */
  announce(text) {
    this.#parts.announcer.replaceChildren(text);
  }
}
