/** Notifications in an open chat. It asks now and then, so a tab holds nothing on the server. */

/** @import { Parts } from "./parts.js" */

const EVERY = 20_000;
// The longer a page lies untouched, the less often it asks: ten times in that long, at most.
const IDLE_SHARE = 0.1;
const AT_LEAST_EVERY = 300_000;

export class Bell {
  #parts;
  #arrived;
  #timer;
  #touchedAt = Date.now();
  #askedAt = 0;
  /** @type {AbortController | undefined} */
  #asking;
  /** @type {number | undefined} */
  #shown;
  /** @type {number | undefined} */
  #newest;

  /** @param {Parts} parts @param {() => void} arrived Something new has come since the page opened. */
  constructor(parts, arrived) {
    this.#parts = parts;
    this.#arrived = arrived;
    for (const control of [parts.notificationLink, parts.notificationRead]) {
      control.addEventListener("click", () => this.#markRead());
    }
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => this.#touch());
    document.addEventListener("visibilitychange", () => this.check());
    addEventListener("online", () => this.check());
    this.check();
  }

  check() {
    if (!document.hidden) this.#ask({});
  }

  #touch() {
    this.#touchedAt = Date.now();
    if (this.#touchedAt - this.#askedAt > EVERY) this.check();
  }

  #markRead() {
    const body = new URLSearchParams({ read: this.#shown });
    const headers = { "X-CSRFToken": this.#parts.root.dataset.csrf };
    this.#parts.notification.hidden = true;
    this.#ask({ method: "POST", body, headers, keepalive: true, signal: null });
  }

  /** A failure needs no word: the next try is already planned. @param {RequestInit} options */
  async #ask(options) {
    this.#askedAt = Date.now();
    const pause = Math.min(Math.max(EVERY, (this.#askedAt - this.#touchedAt) * IDLE_SHARE), AT_LEAST_EVERY);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), pause);
    this.#asking?.abort();
    const { signal } = (this.#asking = new AbortController());
    const unread = await fetch(this.#parts.root.dataset.unread, { redirect: "manual", signal, ...options })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (unread && !signal.aborted) this.#show(unread);
  }

  /** @param {{count: number, newest: {id: number, text: string, link: string} | null}} unread */
  #show({ count, newest }) {
    const { notification, notificationLink } = this.#parts;
    const bell = document.getElementById("bell");
    bell.hidden = !count;
    bell.querySelector(".badge").textContent = count;
    notification.hidden = !newest;
    // A screen reader would read it out again at every change.
    if (newest && newest.id !== this.#shown) {
      notificationLink.textContent = newest.text;
      notificationLink.href = newest.link;
    }
    this.#shown = newest?.id;
    if (this.#shown > this.#newest) this.#arrived();
    this.#newest = Math.max(this.#newest ?? 0, this.#shown ?? 0);
  }
}
