/** Add and remove the answers of a question in the admin. The server ignores an empty row. */

class AnswerRows extends HTMLElement {
  connectedCallback() {
    this.addEventListener("click", ({ target }) => {
      if (target.closest("[data-add]")) this.#add();
      else if (target.closest("[data-remove]")) this.#remove(target.closest("li"));
      this.querySelector("[data-add]").disabled = this.#rows.length >= Number(this.dataset.most);
    });
  }

  get #rows() {
    return this.querySelectorAll("li");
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
