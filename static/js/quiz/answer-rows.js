/** Add and remove the answers of a question in the admin. The server ignores an empty row. */

import { ask, replace } from "../admin/editing.js";

class AnswerRows extends HTMLElement {
  #lastBox;

  connectedCallback() {
    const picker = this.querySelector("[type=file]");
    this.addEventListener("focusin", ({ target }) => {
      if (target.matches("textarea")) this.#lastBox = target;
    });
    picker.addEventListener("change", () => {
      if (picker.files.length) this.#addPicture(this.#lastBox, picker.files[0]);
      picker.value = "";
    });
    this.addEventListener("click", ({ target }) => {
      if (target.closest("[data-add]")) this.#add();
      else if (target.closest("[data-remove]")) this.#remove(target.closest("li"));
      else if (target.closest("[data-picture]")) {
        // It goes into the choice, unless that row's feedback is being written.
        const row = target.closest("li");
        if (!row.contains(this.#lastBox ?? null)) this.#lastBox = row.querySelector("textarea");
        picker.click();
      }
      this.querySelector("[data-add]").disabled = this.#rows.length >= Number(this.dataset.most);
    });
  }

  get #rows() {
    return this.querySelectorAll("li");
  }

  async #addPicture(box, picture) {
    const status = this.querySelector("[role=status]");
    const { upload, uploading, description, failed } = this.dataset;
    status.textContent = uploading;
    const hold = (event) => event.preventDefault();
    // Saving now would leave the picture behind.
    box.form.addEventListener("submit", hold);
    const { name, error } = await ask(box.form, upload, { picture }, failed);
    box.form.removeEventListener("submit", hold);
    status.textContent = error ?? "";
    if (!error) replace(box, box.selectionEnd, box.selectionEnd, `![${description}](${name})`, [2, 2 + description.length]);
  }

  #add() {
    const row = this.#rows[0].cloneNode(true);
    for (const field of row.querySelectorAll("[name]")) field.value = field.dataset.default ?? "";
    this.querySelector("ol").append(row);
    row.querySelector("textarea").focus();
  }

  #remove(row) {
    if (this.#rows.length === 1) this.#add();
    (row.nextElementSibling ?? row.previousElementSibling).querySelector("textarea").focus();
    row.remove();
    // So that the page warns before it is left unsaved.
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

customElements.define("answer-rows", AnswerRows);
