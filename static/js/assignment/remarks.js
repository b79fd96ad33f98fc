/** Fetch drafted remarks and show each under its box. Only the mentor's tap puts one in the form. */

import { partsOf } from "../chat/parts.js";
import { csrfToken } from "../csrf.js";

const form = document.getElementById("mark");
const card = document.getElementById("draft-remarks");
const { start, state, suggestion, source } = partsOf(card);

/** @param {string} text @param {boolean} [isWarning] */
function say(text, isWarning = false) {
  state.textContent = text;
  state.className = isWarning ? "message warning" : "message";
  state.hidden = false;
}

/** @param {HTMLTextAreaElement} box @param {{text: string, sources: object[]}} remark */
function show(box, remark) {
  const shown = suggestion.content.firstElementChild.cloneNode(true);
  const parts = partsOf(shown);
  parts.text.textContent = remark.text;
  parts.draft.hidden = parts.use.hidden = !remark.text;
  parts.uncited.hidden = remark.sources.length > 0;
  for (const { title, url, text } of remark.sources) {
    const row = source.content.firstElementChild.cloneNode(true);
    const { link, sentence } = partsOf(row);
    Object.assign(link, { href: url, textContent: title });
    sentence.textContent = text;
    parts.sources.append(row);
  }
  parts.use.addEventListener("click", () => {
    box.value = [box.value.trim(), remark.text].filter(Boolean).join("\n\n");
    box.rows = Math.max(box.rows, 6);
    box.dispatchEvent(new Event("input", { bubbles: true }));
    parts.draft.hidden = parts.use.hidden = true;
    box.focus();
  });
  box.closest(".field").after(shown);
}

start.addEventListener("click", async () => {
  start.disabled = true;
  say(card.dataset.working);
  try {
    const body = new URLSearchParams({ digest: form.elements.digest.value });
    const headers = { "X-CSRFToken": csrfToken(form) };
    const response = await fetch(card.dataset.url, { method: "POST", headers, body });
    const { code, message, remarks } = await response.json();
    // A second request that fails leaves the first one's drafts.
    if (!code || !form.querySelector(".suggestion")) {
      for (const old of form.querySelectorAll(".suggestion")) old.remove();
      for (const [name, remark] of Object.entries(remarks)) show(form.elements[name], remark);
    }
    say(message, Boolean(code));
  } catch {
    say(card.dataset.failed, true);
  }
  start.disabled = false;
});
card.hidden = false;
