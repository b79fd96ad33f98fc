/** The box that the student types in. Its text survives a reload and is the same in every tab. */

/** @import { Parts } from "./parts.js" */
/** @import { Store } from "../storage.js" */

const touchKeyboard = matchMedia("(pointer: coarse)");

export class Composer {
  #parts;
  #store;

  /**
   * @param {Parts} parts
   * @param {Store} store
   * @param {object} on
   * @param {(text: string) => boolean} on.send True if the message was taken.
   * @param {() => void} on.stop
   */
  constructor(parts, store, on) {
    this.#parts = parts;
    this.#store = store;
    const { composer, message, send, stop } = parts;
    composer.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!on.send(message.value)) return;
      this.#write("");
      // Putting the keyboard away leaves room for the reply.
      if (touchKeyboard.matches) message.blur();
      else message.focus();
    });
    message.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      if (touchKeyboard.matches) return;
      event.preventDefault();
      send.click();
    });
    message.addEventListener("input", () => this.#save());
    stop.addEventListener("click", on.stop);
    store.watch("draft", () => this.load());
    // The box has no size until its sheet is opened.
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(composer);

    // On a slow network, typing can begin before this script has arrived.
    if (message.value) this.restore(store.get("draft") ?? "");
    else this.load();
    send.disabled = false;
  }

  /** @param {boolean} isAnswering Stop takes the place of Send. */
  set answering(isAnswering) {
    const { send, stop } = this.#parts;
    const losesFocus = !isAnswering && document.activeElement === stop;
    send.hidden = isAnswering;
    stop.hidden = !isAnswering;
    if (losesFocus) send.focus();
  }

  /** Show the stored draft. */
  load() {
    this.#parts.message.value = this.#store.get("draft") ?? "";
    this.#fit();
  }

  /** @param {string} text Goes back into the box, before whatever was typed since. */
  restore(text) {
    const texts = new Set([text, this.#parts.message.value]);
    this.#write([...texts].filter(Boolean).join("\n\n"));
  }

  /** Ready to type, unless that would throw a keyboard over the screen. */
  invite() {
    if (!touchKeyboard.matches) this.#parts.message.focus();
  }

  /** @param {string} text */
  #write(text) {
    this.#parts.message.value = text;
    this.#save();
  }

  #save() {
    const { value } = this.#parts.message;
    if (value) this.#store.set("draft", value);
    else this.#store.remove("draft");
    this.#fit();
  }

  #fit() {
    const box = this.#parts.message;
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  }
}
