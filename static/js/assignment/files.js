/** Files on their way to the draft: checked and shrunk on the device, and then sent one by one. */

import { stamp } from "../chat/parts.js";
import { blobOf, shrink } from "../chat/pictures.js";
import { post } from "./request.js";

/** @import { Parts } from "../chat/parts.js" */
/** @import { Store } from "../storage.js" */
/** @import { Outcome } from "./request.js" */

const MB = 2 ** 20;
// A photo that was just taken is nowhere else on the phone, so it outlives the page.
const PHOTO = "photo:";
const limits = JSON.parse(document.getElementById("work-limits").textContent);

export class Files {
  #parts;
  #store;
  /** @type {{file: File, key: string, row: Parts, cancelled: AbortController}[]} */
  waiting = [];

  /** @param {Parts} parts @param {Store} store */
  constructor(parts, store) {
    this.#parts = parts;
    this.#store = store;
    for (const key of store.names(PHOTO).sort()) this.#queue(fileOf(store.get(key)), key);
  }

  get isAtRisk() {
    return this.waiting.some(({ key }) => !key || this.#store.isUnsaved(key));
  }

  /** @param {File} chosen */
  async add(chosen) {
    const jpeg = chosen.type.startsWith("image/") && (await shrink(chosen).catch(() => null));
    const photo = jpeg && { name: `${chosen.name.replace(/\.[^.]*$/, "")}.jpg`, jpeg };
    const file = photo ? fileOf(photo) : chosen;
    const code = this.#refusal(file);
    if (code) return this.#refuse(chosen, limits.refusals[code]);
    const key = photo ? `${PHOTO}${Date.now()}${Math.random()}` : "";
    if (photo) this.#store.set(key, photo);
    this.#queue(file, key);
  }

  /** Send the first that waits. It stays in line until the server has taken or refused it.
   * @returns {Promise<Outcome | null>} Null if there is nothing more to say of it. */
  async sendNext() {
    const [item] = this.waiting;
    const options = { onProgress: (share) => (item.row.progress.value = share), signal: item.cancelled.signal };
    const outcome = await post(this.#parts.root, { file: item.file }, options);
    const { status, draft } = outcome;
    const reason = status === 413 ? limits.refusals.size : status === 400 && draft?.error;
    if (reason) this.#refuse(item.file, reason);
    if (reason || (status === 200 && draft)) this.#drop(item);
    return reason || item.cancelled.signal.aborted ? null : outcome;
  }

  /** @param {File} file @returns {string | undefined} */
  #refusal({ name, size }) {
    const stored = [...this.#parts.files.children].map((row) => Number(row.dataset.size));
    const sizes = [...stored, ...this.waiting.map(({ file }) => file.size), size];
    const suffix = name.toLowerCase().match(/\.[^.]*$/)?.[0];
    if (suffix && !limits.accepted.split(",").includes(suffix)) return "kind";
    if (!size) return "empty";
    if (size > limits.each * MB) return "size";
    if (sizes.length > limits.files) return "count";
    if (sizes.reduce((sum, each) => sum + each) > limits.total * MB) return "total";
  }

  #refuse(file, reason) {
    const line = document.createElement("p");
    line.textContent = `${file.name}: ${reason}`;
    this.#parts.refused.append(line);
  }

  #queue(file, key) {
    const item = { file, key, row: stamp("waiting"), cancelled: new AbortController() };
    item.row.name.textContent = file.name;
    item.row.cancel.addEventListener("click", () => {
      item.cancelled.abort();
      this.#drop(item);
    });
    this.#parts.waiting.append(item.row.root);
    this.waiting.push(item);
  }

  #drop(item) {
    this.waiting = this.waiting.filter((each) => each !== item);
    item.row.root.remove();
    if (item.key) this.#store.remove(item.key);
  }
}

const fileOf = ({ name, jpeg }) => new File([blobOf(jpeg)], name, { type: "image/jpeg" });
