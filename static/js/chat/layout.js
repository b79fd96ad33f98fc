/** Where the chat sits: beside the lesson on a wide screen, in a sheet above the keyboard on a phone. */

/** @import { Parts } from "./parts.js" */

// The style sheet has the same width.
const wide = matchMedia("(min-width: 62rem)");

/** Safari lays the keyboard over the page instead of shrinking it, so measure what is left. */
export function stayAboveKeyboard() {
  const { style } = document.documentElement;
  const measure = () => {
    if (visualViewport.scale > 1.01) return; // pinching must enlarge the page, not reflow it
    style.setProperty("--visible-top", `${visualViewport.offsetTop}px`);
    style.setProperty("--visible-height", `${visualViewport.height}px`);
  };
  visualViewport.addEventListener("resize", measure);
  visualViewport.addEventListener("scroll", measure);
}

/** @param {Parts} parts */
export function placeBesideLesson(parts) {
  const panel = document.getElementById("panel");
  const sheet = document.getElementById("sheet");
  // Kept in the history entry, so that a reload finds the sheet as it was.
  const remember = (isOpen) => history.replaceState({ sheetIsOpen: isOpen }, "");
  const open = () => {
    sheet.showModal();
    remember(true);
  };
  const close = () => {
    sheet.close();
    remember(false);
  };
  const place = () => {
    if (sheet.open) close();
    (wide.matches ? panel : sheet).append(parts.root);
  };

  document.getElementById("open-sheet").addEventListener("click", open);
  parts.close.addEventListener("click", close);
  sheet.addEventListener("close", () => remember(sheet.open));
  sheet.addEventListener("click", ({ target }) => {
    // A tap on the backdrop lands on the dialog itself.
    if (target === sheet || target.closest(".turn a[href]")) close();
  });
  wide.addEventListener("change", place);
  if (wide.matches) return;
  place();
  if (history.state?.sheetIsOpen) open();
}
