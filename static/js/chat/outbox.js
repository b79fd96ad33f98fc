/** Messages on their way to the server. Each is stored first, and resent under the same ids. */

import { Overloaded, persist } from "./failures.js";

/** @import { Api, Message } from "./api.js" */
/** @import { Exchange } from "./exchange.js" */
/** @import { Store } from "../storage.js" */

// One value a message, so that two tabs never overwrite each other's.
const PREFIX = "unsent:";

export class Outbox {
  #api;
  #store;
  #on;
  /** @type {Map<string, AbortController>} */
  #deliveries = new Map();
  /** @type {Map<string, "crowded" | "waiting">} */
  #delayed = new Map();

  /**
   * @param {Api} api
   * @param {Store} store
   * @param {object} on
   * @param {() => void} on.change
   * @param {(message: Message, stream: Exchange) => void} on.delivered
   * @param {(message: Message) => void} on.returned It was refused or taken back.
   * @param {(error: Error, message: Message) => void} on.refused
   */
  constructor(api, store, on) {
    this.#api = api;
    this.#store = store;
    this.#on = on;
    store.watch(PREFIX, on.change);
  }

  /** @param {string | null} conversation */
  messagesFor(conversation) {
    return this.#messages().filter((each) => each.conversation === conversation);
  }

  /** Why a message is held up, if it is. @param {Message} message */
  delayOf(message) {
    return this.#delayed.get(message.id);
  }

  /** Whether leaving the page would lose a message. */
  get isAtRisk() {
    return this.#messages().some((each) => this.#store.isUnsaved(PREFIX + each.id));
  }

  /** @param {Message} message */
  add(message) {
    this.#store.set(PREFIX + message.id, message);
    this.#on.change();
    this.deliver();
  }

  /** Send whatever is waiting, including what an earlier page or another tab left. */
  deliver() {
    for (const message of this.#messages()) {
      if (!this.#deliveries.has(message.id)) this.#deliver(message);
    }
  }

  /** @param {Message} message */
  takeBack(message) {
    // Of two tabs that hold the same message, only the first gives its text back.
    if (this.#holds(message)) this.#on.returned(message);
    this.discard(message);
  }

  /** @param {Message} message */
  discard(message) {
    this.#deliveries.get(message.id)?.abort();
    this.#deliveries.delete(message.id);
    this.#store.remove(PREFIX + message.id);
    this.#delayed.delete(message.id);
    this.#on.change();
  }

  /** @param {Message} message */
  async #deliver(message) {
    const delivery = new AbortController();
    this.#deliveries.set(message.id, delivery);
    const attempt = async () => {
      if (!this.#holds(message)) return undefined;
      if (message.starts) await this.#api.start(message.conversation);
      return this.#api.send(message, delivery.signal);
    };
    try {
      const stream = await persist(attempt, delivery.signal, (error) => this.#delay(message, error));
      // It was discarded, and may be on its way again under the same id.
      if (delivery.signal.aborted) return;
      this.#deliveries.delete(message.id);
      if (!stream) return;
      this.#on.delivered(message, stream);
      this.discard(message);
    } catch (error) {
      this.takeBack(message);
      this.#on.refused(error, message);
    }
  }

  /** @param {Message} message @param {Error} error */
  #delay(message, error) {
    this.#delayed.set(message.id, error instanceof Overloaded ? "crowded" : "waiting");
    this.#on.change();
  }

  /** @param {Message} message */
  #holds(message) {
    return this.#store.get(PREFIX + message.id) !== null;
  }

  /** @returns {Message[]} */
  #messages() {
    const messages = this.#store.names(PREFIX).map((name) => this.#store.get(name));
    return messages.filter((each) => each?.id).sort((a, b) => a.at - b.at);
  }
}
