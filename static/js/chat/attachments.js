/** The pictures that wait beside the box. Like its text, they survive a reload. */

import { word } from "./parts.js";
import { previewOf, shrink } from "./pictures.js";

/** @import { Api } from "./api.js" */
/** @import { Notices } from "./notices.js" */
/** @import { Parts } from "./parts.js" */
/** @import { Picture } from "./pictures.js" */
/** @import { Store } from "../storage.js" */

const MOST = 3;
const NAME = "pictures";

export class Attachments {
  #parts;
  #store;
  #api;
  #notices;
  #shrinking = 0;
  /** @type {Promise<unknown> | undefined} The newest check, until its answer is shown. */
  #check;

  /** @param {Parts} parts @param {Store} store @param {Api} api @param {Notices} notices */
  constructor(parts, store, api, notices) {
    this.#parts = parts;
    this.#store = store;
    this.#api = api;
    this.#notices = notices;
    const { root, attach, files, message } = parts;
    attach.addEventListener("click", () => files.click());
    files.addEventListener("change", () => {
      this.#add([...files.files]);
      files.value = "";
    });
    message.addEventListener("paste", (event) => {
      const { files, types } = event.clipboardData;
      // Cells that are copied from a spreadsheet come as text and as a picture of it.
      if (!files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
      event.preventDefault();
      this.#add([...files]);
    });
    root.addEventListener("dragover", (event) => {
      if (event.dataTransfer.types.includes("Files")) event.preventDefault();
    });
    root.addEventListener("drop", (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.#add([...event.dataTransfer.files]);
    });
    store.watch(NAME, () => this.load());
    this.load();
    attach.disabled = false;
  }

  /** @returns {Picture[]} */
  get pictures() {
    return this.#store.get(NAME) ?? [];
  }

  /** @param {Picture[]} pictures */
  set pictures(pictures) {
    if (pictures.length) this.#store.set(NAME, [...new Set(pictures)]);
    else this.#store.remove(NAME);
    this.load();
  }

  /** The word for why they can't be sent yet. None leaves before the student is told who reads it. */
  get obstacle() {
    if (this.#shrinking || this.#check) return "pictures-not-ready";
    return this.pictures.length > MOST ? "too-many-pictures" : null;
  }

  /** Show the stored pictures, and ask whether a model would read them. */
  async load() {
    const { root, attached, previews, pictureNote } = this.#parts;
    const { pictures } = this;
    previews.replaceChildren(...pictures.map((each) => previewOf(each, () => this.#remove(each))));
    attached.hidden = !pictures.length && !this.#shrinking;
    pictureNote.textContent = word("preparing-pictures");
    pictureNote.classList.remove("is-warning");
    this.#check = undefined;
    if (!pictures.length || this.#shrinking) return;
    const check = (this.#check = this.#api
      .checkPictures(root.dataset.pictureCheck, Math.min(pictures.length, MOST))
      .catch(() => ({ obstacle: "unknown", detail: word("pictures-unchecked") })));
    const { obstacle, detail } = await check;
    if (check !== this.#check) return;
    this.#check = undefined;
    pictureNote.textContent = detail;
    pictureNote.classList.toggle("is-warning", Boolean(obstacle));
  }

  /** @param {File[]} files */
  async #add(files) {
    this.#notices.clear();
    this.#shrinking++;
    this.load();
    // One after another: a phone has little memory for a camera's pictures.
    for (const file of files) {
      const picture = await shrink(file).catch(() => null);
      if (!picture) this.#notices.show(word("not-a-picture"));
      else if (this.pictures.length < MOST) this.pictures = [...this.pictures, picture];
      else {
        this.#notices.show(word("too-many-pictures"));
        break;
      }
    }
    this.#shrinking--;
    this.load();
  }

  /** @param {Picture} picture */
  #remove(picture) {
    this.#notices.clear();
    this.pictures = this.pictures.filter((each) => each !== picture);
    this.#parts.attach.focus();
  }
}
