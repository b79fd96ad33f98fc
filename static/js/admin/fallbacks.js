/** Fallback templates: placeholders at a tap, a preview that follows the form, one course's modules. */

import { insertBlock, replace } from "./editing.js";

function offerPlaceholders(body) {
  const box = body.querySelector("textarea");
  body.querySelector(".placeholders").addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if ("block" in button.dataset) insertBlock(box, button.value);
    else replace(box, box.selectionStart, box.selectionEnd, button.value);
  });
  // Until the writer has been in the box, its cursor is at the start.
  box.setSelectionRange(box.value.length, box.value.length);
}

function steerPreview(body) {
  const editor = body.querySelector("markdown-editor");
  const bare = body.querySelector("[data-bare]");
  const { language } = bare.form.elements;
  const address = editor.dataset.preview;
  const steer = () => {
    editor.dataset.preview = `${address}?language=${language.value}${bare.checked ? "&bare" : ""}`;
    editor.refresh?.();
  };
  for (const field of [language, bare]) field.addEventListener("change", steer);
  steer();
}

function narrowModules(course, select) {
  // Safari shows hidden options, so the others are taken out.
  const options = [...select.options];
  const narrow = () => {
    const { value } = select;
    const own = options.filter((option) => !option.value || option.dataset.course === course.value);
    select.replaceChildren(...own);
    select.value = own.some((option) => option.value === value) ? value : "";
  };
  course.addEventListener("change", narrow);
  narrow();
}

const body = document.querySelector(".template-body");
if (body) {
  offerPlaceholders(body);
  steerPreview(body);
}

const course = document.querySelector("select[name=course]");
const modules = document.querySelector("select:has(option[data-course])");
if (course && modules) narrowModules(course, modules);
