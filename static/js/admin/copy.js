/** Buttons that copy an invitation or a join link. */

import { copy } from "../clipboard.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (button && (await copy(button.dataset.copy, button))) button.textContent = button.dataset.copied;
});
