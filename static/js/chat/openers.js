/** Ways to begin a message: a starter question, a link or a button that brings one, and selected text. */

/** @import { Composer } from "./composer.js" */
/** @import { Parts } from "./parts.js" */

const LONGEST_SELECTION = 1500;

/** @param {Parts} parts @param {Composer} composer @param {(text: string) => boolean} send */
export function offerOpeners(parts, composer, send) {
  parts.welcome.addEventListener("click", ({ target }) => {
    if (target.matches(".starter")) send(target.textContent);
  });
  // A link only fills the box, so that it can never speak for the student.
  const brought = new URLSearchParams(location.search).get("ask");
  if (brought) composer.restore(brought.slice(0, LONGEST_SELECTION));
  addEventListener("ask", ({ detail }) => {
    reveal(parts);
    send(detail);
  });
  const button = document.getElementById("ask-selection");
  if (button) offerSelection(button, parts, composer);
}

/** @param {Parts} parts */
function reveal(parts) {
  if (parts.root.closest("dialog")) document.getElementById("open-sheet").click();
}

/** @param {HTMLElement} button @param {Parts} parts @param {Composer} composer */
function offerSelection(button, parts, composer) {
  const lesson = document.querySelector(".lesson article");
  let selected = "";
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    const isInLesson = lesson.contains(selection.anchorNode) && lesson.contains(selection.focusNode);
    const text = isInLesson ? selection.toString().replace(/\s+/g, " ").trim() : "";
    selected = text || selected;
    // A tap may clear the selection a moment before it lands on the button.
    if (text) button.hidden = false;
    else setTimeout(() => (button.hidden ||= getSelection().isCollapsed), 400);
  });
  button.addEventListener("click", () => {
    composer.restore(`> ${selected.slice(0, LONGEST_SELECTION)}\n\n${button.dataset.question}`);
    button.hidden = true;
    reveal(parts);
    composer.invite();
  });
}
