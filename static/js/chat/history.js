/** The list of the student's conversations in this course, with renaming and deleting. */

import { dates, partsOf, stamp, word } from "./parts.js";

/** @import { Api, Conversation } from "./api.js" */
/** @import { Parts } from "./parts.js" */

export class History {
  #parts;
  #api;
  #on;
  #pages = 1;
  #loads = 0;
  #listed = "";
  #current = "";
  #wasVisible = false;

  /**
   * @param {Parts} parts
   * @param {Api} api
   * @param {object} on
   * @param {(id: string) => void} on.open
   * @param {(conversation: Conversation) => void} on.renamed
   * @param {(id: string) => void} on.deleted
   * @param {(error: Error) => void} on.failed
   */
  constructor(parts, api, on) {
    this.#parts = parts;
    this.#api = api;
    this.#on = on;
    parts.toggleHistory.addEventListener("click", () => {
      this.shown = !parts.root.classList.contains("shows-history");
    });
    parts.more.addEventListener("click", () => this.#load(this.#pages + 1).catch(on.failed));
    for (const dialog of [parts.renameDialog, parts.deleteDialog]) {
      partsOf(dialog).cancel.addEventListener("click", () => dialog.close());
    }
    // The list is fetched only when it comes into view, which on a phone may be never.
    new ResizeObserver(() => {
      const appeared = this.#isVisible && !this.#wasVisible;
      this.#wasVisible = this.#isVisible;
      if (appeared) this.#load(this.#pages).catch(on.failed);
    }).observe(parts.history);
  }

  /** @param {boolean} isShown Whether the list takes the conversation's place. */
  set shown(isShown) {
    this.#parts.root.classList.toggle("shows-history", isShown);
    this.#parts.toggleHistory.setAttribute("aria-expanded", isShown);
  }

  /** @param {string} id */
  set current(id) {
    this.#current = id;
    for (const item of this.#parts.conversations.children) {
      item.classList.toggle("current", item.dataset.id === id);
      item.querySelector("a").setAttribute("aria-current", item.dataset.id === id);
    }
  }

  /** Nobody asked for this, so if it fails the list just stays as it was. */
  refresh() {
    if (this.#isVisible) this.#load(this.#pages).catch(() => {});
  }

  get #isVisible() {
    return this.#parts.history.offsetWidth > 0;
  }

  /** Use and deletion move conversations between pages, so each page is fetched afresh. */
  async #load(pages) {
    const load = ++this.#loads;
    const { historyLoading, noConversations, more } = this.#parts;
    const found = new Map();
    let fetched = 0;
    let hasMore = true;
    historyLoading.hidden = Boolean(this.#listed);
    try {
      while (hasMore && fetched < pages) {
        const { results, next } = await this.#api.conversations(++fetched);
        for (const conversation of results) found.set(conversation.id, conversation);
        hasMore = Boolean(next);
      }
    } finally {
      historyLoading.hidden = true;
    }
    if (load !== this.#loads) return;
    this.#pages = fetched;
    more.hidden = !hasMore;
    noConversations.hidden = found.size > 0;
    this.#list([...found.values()]);
  }

  /** @param {Conversation[]} conversations */
  #list(conversations) {
    const listing = JSON.stringify(conversations);
    if (listing === this.#listed) return;
    this.#listed = listing;
    const list = this.#parts.conversations;
    const focused = list.querySelector("li:focus-within")?.dataset.id;
    list.replaceChildren(...conversations.map((each) => this.#item(each)));
    this.current = this.#current;
    if (focused) (list.querySelector(`[data-id="${focused}"] a`) ?? this.#parts.new).focus();
  }

  /** @param {Conversation} conversation */
  #item(conversation) {
    const item = stamp("conversation");
    const { id, title, updated_at: updatedAt } = conversation;
    item.root.dataset.id = id;
    item.name.id = `title-${id}`;
    item.name.textContent = title || word("untitled");
    item.time.dateTime = updatedAt;
    item.time.textContent = dates.format(new Date(updatedAt));
    item.open.href = `${this.#parts.root.dataset.page}${id}/`;
    item.open.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#on.open(id);
    });
    item.rename.addEventListener("click", () => this.#rename(conversation).catch(this.#on.failed));
    item.delete.addEventListener("click", () => this.#delete(conversation).catch(this.#on.failed));
    item.rename.setAttribute("aria-describedby", item.name.id);
    item.delete.setAttribute("aria-describedby", item.name.id);
    return item.root;
  }

  /** @param {Conversation} conversation */
  async #rename({ id, title }) {
    const { renameDialog, newTitle } = this.#parts;
    newTitle.value = title;
    const answer = ask(renameDialog);
    newTitle.select();
    if (await answer) this.#on.renamed(await this.#api.rename(id, newTitle.value));
  }

  /** @param {Conversation} conversation */
  async #delete({ id, title }) {
    this.#parts.doomed.textContent = title || word("untitled");
    if (!(await ask(this.#parts.deleteDialog))) return;
    try {
      await this.#api.delete(id);
    } catch (error) {
      if (error.code !== "not_found") throw error;
    }
    this.#on.deleted(id);
  }
}

/** @param {HTMLDialogElement} dialog @returns {Promise<boolean>} */
function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
