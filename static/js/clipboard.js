/**
 * Copy text, also on plain http, where there is no `navigator.clipboard`.
 * @param {string} text
 * @param {HTMLElement} button What was pressed. It keeps the focus.
 * @returns {Promise<boolean>} Whether the browser allowed it.
 */
export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text, button);
  }
}

/** @param {string} text @param {HTMLElement} button */
function copyBySelecting(text, button) {
  const field = document.createElement("textarea");
  Object.assign(field, { value: text, readOnly: true, className: "unseen" });
  // Beside the button, because nothing outside an open dialog can be selected.
  button.after(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  button.focus({ preventScroll: true });
  return copied;
}
