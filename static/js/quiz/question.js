/** One question of the form, read and written as the list of values that it would send. */

export class Question {
  #section;

  /** @param {HTMLElement} section */
  constructor(section) {
    this.#section = section;
    this.number = section.dataset.question;
    this.fields = [...section.querySelectorAll(`[name="answer-${this.number}"]`)];
    this.isTicked = ["radio", "checkbox"].includes(this.fields[0].type);
    this.isTyped = this.fields[0].type === "text";
  }

  /** @returns {string[]} */
  get values() {
    return this.fields.filter((field) => !this.isTicked || field.checked).map(({ value }) => value);
  }

  set values(values) {
    this.fields.forEach((field, place) => {
      if (this.isTicked) field.checked = values.includes(field.value);
      else field.value = values[place] ?? "";
    });
  }

  get isAnswered() {
    return this.values.length > 0 && this.values.every((value) => value.trim());
  }

  /** Whether it differs from what the page came with. */
  get isEdited() {
    return this.fields.some((field) => {
      if (this.isTicked) return field.checked !== field.defaultChecked;
      return field.value !== (field.defaultValue ?? field.querySelector("[selected]")?.value ?? "");
    });
  }

  /** The server takes a question from the whole form only if it differs from what was shown. */
  markChanged() {
    this.#section.querySelector(`[name="shown-${this.number}"]`).value = "";
  }

  /** @param {string} text */
  warn(text) {
    const line = this.#section.querySelector(".field-errors");
    if (line && line.textContent !== text) line.textContent = text;
  }
}
