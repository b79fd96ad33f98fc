/** One open conversation, kept in step with the server until it is closed. */

import { isRunning } from "./api.js";
import { persist } from "./failures.js";
import { follow } from "./follow.js";

/** @import { Api, Message, Turn } from "./api.js" */
/** @import { Exchange } from "./exchange.js" */
/** @import { Transcript } from "./transcript.js" */

const UNANSWERED = {
  status: "searching", answer_html: "", source: null, sure: true, citations: [], rating: null,
  proposals: [],
};

export class Thread {
  id;
  /** Whether the server is known to have this conversation. */
  exists = false;
  #api;
  #transcript;
  #on;
  #isClosed = false;
  #pagesShown = 1;
  /** @type {AbortController | undefined} */
  #refreshing;
  /** @type {{id: string, controller: AbortController} | undefined} */
  #following;

  /**
   * @param {string} id
   * @param {Api} api
   * @param {Transcript} transcript
   * @param {object} on
   * @param {(title: string) => void} on.titled
   * @param {(turn: Turn) => void} on.finished
   * @param {(error: Error) => void} on.failed
   */
  constructor(id, api, transcript, on) {
    this.id = id;
    this.#api = api;
    this.#transcript = transcript;
    this.#on = on;
  }

  close() {
    this.#isClosed = true;
    this.#refreshing?.abort();
    this.#following?.controller.abort();
  }

  /** Fetch the title and the newest turns, and attach to a reply that is being written. */
  async refresh() {
    this.#refreshing?.abort();
    const { signal } = (this.#refreshing = new AbortController());
    const existed = this.exists;
    const fetchBoth = () => Promise.all([this.#api.conversation(this.id), this.#api.turns(this.id, 1)]);
    try {
      const fetched = await persist(fetchBoth, signal, () => {
        if (!this.exists) this.#transcript.progress = "reconnecting";
      });
      if (!fetched) return;
      this.exists = true;
      this.#on.titled(fetched[0].title);
      this.#showNewest(fetched[1].results);
    } catch (error) {
      this.#transcript.progress = null;
      // A conversation whose first message is still unsent isn't on the server yet.
      if (existed || error.code !== "not_found") this.#fail(error);
    }
  }

  /** Newer turns push older ones onto later pages, so a page may hold nothing new. */
  older() {
    return this.#attempt(async () => {
      const number = this.#pagesShown + 1;
      const { results, next } = await this.#api.turns(this.id, number);
      if (this.#isClosed) return;
      this.#pagesShown = next ? number : number - 1;
      const unseen = results.filter((turn) => !this.#transcript.viewOf(turn.id));
      this.#transcript.showOlder(unseen);
      if (next && !unseen.length) await this.older();
    });
  }

  /** @param {Message} message The server has taken it. @param {Exchange} stream */
  receive({ id, conversation, message, starts, pictures = [] }, stream) {
    this.exists = true;
    const known = this.#transcript.viewOf(id)?.turn;
    const stored = pictures.map((_, index) => ({ url: this.#api.pictureUrl({ id, conversation }, index + 1) }));
    this.#follow(known ?? { id, conversation, message, pictures: stored, number: Infinity, ...UNANSWERED }, stream);
    if (starts || !this.#transcript.turns.some((turn) => turn.id !== id)) this.refresh();
  }

  /** @param {Turn} turn */
  retry(turn) {
    return this.#attempt(async () => {
      const stream = await this.#api.retry(turn);
      if (this.#isClosed) stream.close();
      else this.#follow({ ...turn, ...UNANSWERED }, stream);
    });
  }

  stop() {
    return this.#attempt(async () => {
      const turn = await this.#api.stop(this.#transcript.running);
      // The stream may have brought the same news first.
      if (this.#isClosed || this.#following?.id !== turn.id) return;
      this.#following.controller.abort();
      this.#finish(turn);
    });
  }

  /** @param {Turn} turn @param {Turn["rating"]} rating */
  async rate(turn, rating) {
    const view = this.#transcript.viewOf(turn.id);
    view.show({ ...turn, rating });
    try {
      await this.#api.rate(turn, rating);
    } catch (error) {
      view.show({ ...view.turn, rating: turn.rating });
      this.#fail(error);
    }
  }

  /** @param {Turn} turn A newer state of it, which may come after another conversation was opened. */
  update(turn) {
    if (!this.#isClosed && turn.conversation === this.id) this.#transcript.viewOf(turn.id)?.show(turn);
  }

  /** Show a mentor's reply, however far back its turn is. @param {string} id */
  async reveal(id) {
    const transcript = this.#transcript;
    let shown = 0;
    while (!transcript.viewOf(id) && transcript.turns.length > shown && transcript.turns[0].number > 1) {
      shown = transcript.turns.length;
      await this.older();
    }
    transcript.viewOf(id)?.revealMentor();
  }

  /** @param {Turn[]} turns Newest first. */
  #showNewest(turns) {
    const shown = this.#transcript.turns.filter((turn) => Number.isFinite(turn.number));
    if (turns.at(-1)?.number > shown.at(-1)?.number + 1) {
      // More than a page was written elsewhere, and keeping the old turns would leave a gap.
      this.#transcript.clear();
      this.#pagesShown = 1;
    }
    // A stream knows better than a list how far its turn has got.
    const streamed = this.#following && this.#transcript.viewOf(this.#following.id)?.turn;
    const merged = turns.map((turn) =>
      turn.id === streamed?.id ? { ...streamed, number: turn.number } : turn,
    );
    this.#transcript.show(merged);
    this.#transcript.progress = null;
    if (!shown.length) this.#transcript.scroller.toNewest();
    const running = turns.find(isRunning);
    if (running && running.id !== this.#following?.id) this.#follow(running);
  }

  /** @param {Turn} turn @param {Exchange} [stream] */
  async #follow(turn, stream) {
    const transcript = this.#transcript;
    const controller = new AbortController();
    this.#following?.controller.abort();
    this.#following = { id: turn.id, controller };
    transcript.show([turn]);
    const view = () => transcript.viewOf(turn.id);
    try {
      const finished = await follow(this.#api, turn, {
        stream,
        signal: controller.signal,
        onChange: (state) => transcript.show([{ ...state, number: (view()?.turn ?? state).number }]),
        onSetback: () => view()?.showReconnecting(),
      });
      if (finished) this.#finish(finished);
    } catch (error) {
      this.#following = undefined;
      this.#fail(error);
    }
  }

  /** @param {Turn} turn */
  #finish(turn) {
    this.#following = undefined;
    this.#transcript.show([turn]);
    this.#on.finished(turn);
    const before = this.#transcript.turns.find((each) => each.number === turn.number - 1);
    // Another device has added to the conversation meanwhile.
    if (turn.number > 1 && (!before || isRunning(before))) this.refresh();
  }

  /** @param {() => Promise<void>} action */
  async #attempt(action) {
    try {
      await action();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {Error} error */
  #fail(error) {
    if (!this.#isClosed) this.#on.failed(error);
  }
}
