/** A draft's text and links. They wait on the device until the server has them. */

import { post } from "./request.js";

/** @import { Store } from "../storage.js" */
/** @import { Draft, Outcome } from "./request.js" */

const NAME = "words";

/** On a weak signal, typing can begin before this script has arrived. @param {HTMLFormElement} form */
function typedEarly(form) {
  // After a reload or Back, the browser may itself fill in text that is older than the server's.
  const isNewPage = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (!isNewPage && !form.contains(document.activeElement)) return [];
  return [form.elements.text, form.elements.links]
    .filter((box) => box.value !== box.defaultValue)
    .map((box) => ({ box, added: box.value.replace(box.defaultValue, "").trim() }));
}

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
    const [kept, early] = [store.get(NAME), typedEarly(form)];
    if (kept) {
      this.#fill(kept);
      this.#unconfirmed = kept.unconfirmed;
      for (const { box, added } of early) {
        if (!box.value.trim().endsWith(added)) box.value = `${box.value}\n${added}`.trim();
      }
    }
    if (kept || early.length) this.keep();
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
