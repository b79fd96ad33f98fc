/** What every admin page does: follow the system's theme, and look after unsaved work. */

import "./backup.js";

// django-unfold reads the system's theme only once.
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", ({ matches }) => {
  const root = document.documentElement;
  if (Alpine.$data(root).adminTheme === "auto") root.classList.toggle("dark", matches);
});

// After Back, a browser would put old text into a page that vouches for the newest.
document.querySelector("input[name=_seen]")?.form.setAttribute("autocomplete", "off");

// A refused form holds work that is stored nowhere, so leaving it needs the same warning.
const refused = document.querySelector("form.warn-unsaved-form:has(.errornote, .conflict)");
if (refused) {
  const warn = (event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  refused.addEventListener("submit", () => removeEventListener("beforeunload", warn));
}

// django-unfold writes a chosen file's name into the nearest text field, even if that isn't its own.
for (const input of document.querySelectorAll("input[type=file]:not(input[disabled] ~ * input)")) {
  input.hasChangeListener = true;
}
