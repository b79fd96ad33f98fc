/** A draft's text and links. They wait on the device until the server has them. */

import { post } from "./request.js";

/** @import { Store } from "../storage.js" */
/** @import { Draft, Outcome } from "./request.js" */

const NAME = "words";

export class Words {
  #form;
  #store;
  /** Whether the boxes hold something that the server lacks. */
  isUnsent = false;
  /** @type {{text: string, links: string} | null} Sent with no answer, so perhaps saved. */
  #unconfirmed = null;

  /** @param {HTMLFormElement} form @param {Store} store */
  constructor(form, store) {
    this.#form = form;
    this.#store = store;
    const kept = store.get(NAME);
    if (!kept) return;
    this.#fill(kept);
    this.#unconfirmed = kept.unconfirmed;
    this.keep();
  }

  /** Whether leaving the page would lose them, because the browser stores nothing. */
  get isAtRisk() {
    return this.#store.isUnsaved(NAME);
  }

  get #typed() {
    const { text, links } = this.#form.elements;
    return { text: text.value, links: links.value };
  }

  keep() {
    this.isUnsent = true;
    const version = this.#form.elements.version.value;
    this.#store.set(NAME, { ...this.#typed, version, unconfirmed: this.#unconfirmed });
  }

  /** What got no answer is sent again first, or it might later look like another device's.
   * @returns {Promise<Outcome>} */
  async send() {
    const sent = (this.#unconfirmed ??= this.#typed);
    this.keep();
    const outcome = await post(this.#form, sent);
    if (!outcome.draft) return outcome;
    this.#unconfirmed = null;
    if (outcome.status === 200) this.#form.elements.version.value = outcome.draft.version;
    if (outcome.status === 200 && JSON.stringify(sent) === JSON.stringify(this.#typed)) this.#forget();
    else this.keep();
    return outcome;
  }

  /** @param {Draft} other What another device saved, which the boxes will now replace. */
  overrule(other) {
    this.#form.elements.version.value = other.version;
    this.keep();
  }

  /** @param {Draft} other */
  adopt(other) {
    this.#fill(other);
    this.#forget();
  }

  #fill(values) {
    for (const name of ["text", "links", "version"]) this.#form.elements[name].value = values[name];
  }

  #forget() {
    this.isUnsent = false;
    this.#store.remove(NAME);
  }
}
