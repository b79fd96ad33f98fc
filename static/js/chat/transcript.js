/** The open conversation on the page: its turns in order, then what is still unsent. */

import { isRunning } from "./api.js";
import { stamp, word } from "./parts.js";
import { previewOf } from "./pictures.js";
import { Scroller } from "./scroller.js";
import { TurnView } from "./turn-view.js";

/** @import { Message, Turn } from "./api.js" */
/** @import { Notices } from "./notices.js" */
/** @import { Parts } from "./parts.js" */
/** @import { TurnActions } from "./turn-view.js" */

// How much of a long question stays in view above its reply.
const QUESTION_PX = 110;
const MARGIN_PX = 12;

export class Transcript {
  scroller;
  #parts;
  #notices;
  #on;
  /** @type {TurnView[]} Oldest first. */
  #views = [];

  /**
   * @param {Parts} parts
   * @param {Notices} notices
   * @param {TurnActions & {older: () => void, takeBack: (message: Message) => void,
   *   answering: (isAnswering: boolean) => void}} on
   */
  constructor(parts, notices, on) {
    this.#parts = parts;
    this.#notices = notices;
    this.#on = on;
    this.scroller = new Scroller(parts.transcript, () => this.#newestPosition());
    parts.older.addEventListener("click", on.older);
  }

  /** @returns {Turn[]} Oldest first. */
  get turns() {
    return this.#views.map((view) => view.turn);
  }

  /** @returns {Turn | undefined} */
  get running() {
    return this.turns.findLast(isRunning);
  }

  /** @param {"loading" | "reconnecting" | null} state */
  set progress(state) {
    this.#parts.loading.hidden = !state;
    if (state) this.#parts.loading.textContent = word(state);
    this.#settle();
  }

  /** @param {string} id */
  viewOf(id) {
    return this.#views.find((view) => view.turn.id === id);
  }

  clear() {
    this.#views = [];
    this.#parts.turns.replaceChildren();
    this.#settle();
  }

  /** @param {Turn[]} turns New ones, or newer states of those that are shown. */
  show(turns) {
    this.scroller.following(() => this.#place(turns));
  }

  /** @param {Turn[]} turns */
  showOlder(turns) {
    this.scroller.keepingPlace(() => this.#place(turns));
  }

  /** @param {Message[]} messages @param {(message: Message) => string | undefined} delayOf */
  showUnsent(messages, delayOf) {
    const unsent = messages.filter((message) => !this.viewOf(message.id));
    const elements = unsent.map((message) => this.#unsentElement(message, delayOf(message)));
    const shown = this.#parts.unsent.children;
    const isSame = (each, index) => each.isEqualNode(shown[index]);
    if (elements.length === shown.length && elements.every(isSame)) return;
    this.scroller.following(() => {
      this.#parts.unsent.replaceChildren(...elements);
      this.#settle();
    });
  }

  /** @param {Turn[]} turns */
  #place(turns) {
    for (const turn of turns) {
      const known = this.viewOf(turn.id);
      const view = known ?? new TurnView(this.#on, this.#notices);
      if (view.turn !== turn) view.show(turn);
      if (!known) this.#views.push(view);
      this.#parts.unsent.querySelector(`[data-id="${turn.id}"]`)?.remove();
    }
    this.#views.sort((a, b) => a.turn.number - b.turn.number);
    const list = this.#parts.turns;
    this.#views.forEach(({ element }, index) => {
      if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
    });
    this.#settle();
  }

  /** @param {Message} message @param {string} [delay] */
  #unsentElement(message, delay) {
    const { root, pictures, question, progress, takeBack } = stamp("unsent");
    root.dataset.id = message.id;
    pictures.append(...(message.pictures ?? []).map((each) => previewOf(each)));
    question.textContent = message.message;
    progress.textContent = word(delay ?? "sending");
    takeBack.hidden = !delay;
    takeBack.addEventListener("click", () => this.#on.takeBack(message));
    return root;
  }

  /** Bring into line whatever depends on the conversation as a whole. */
  #settle() {
    const { welcome, loading, unsent, older } = this.#parts;
    const hasUnsent = unsent.childElementCount > 0;
    const oldest = this.#views[0]?.turn.number;
    welcome.hidden = this.#views.length > 0 || hasUnsent || !loading.hidden;
    older.hidden = !(Number.isFinite(oldest) && oldest > 1);
    for (const view of this.#views) view.retryable = view === this.#views.at(-1) && !hasUnsent;
    this.#on.answering(Boolean(this.running));
  }

  #newestPosition() {
    const view = this.#views.at(-1);
    const { transcript, unsent, welcome, privacy } = this.#parts;
    // On a short screen the starters give way, so that the notice is seen before a first message.
    if (!welcome.hidden) return privacy.offsetTop - MARGIN_PX;
    if (!view || unsent.childElementCount) return transcript.scrollHeight;
    return Math.max(view.element.offsetTop - MARGIN_PX, view.reply.offsetTop - QUESTION_PX);
  }
}
