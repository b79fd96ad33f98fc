/** Give django-unfold's controls the names and the keyboard access that they lack. */

const words = document.querySelector("meta[name=admin-words]").dataset;
const CLICKABLE = ":is(div, span, a:not([href]))[x-on\\:click]:not([tabindex], .inset-0)";
const FIELDS = "input:not([type=hidden], [type=submit], [type=button]), select, textarea, [role=combobox]";
const all = (selector) => document.querySelectorAll(selector);

function isNamed(field) {
  const labels = [...(field.labels ?? [])];
  return field.hasAttribute("aria-label") || labels.some((label) => label.textContent.trim());
}

/** The label of its row, or the heading of its column in a table. */
function nameOf(field) {
  if (field.name === "action") return words.action;
  const cell = field.closest("td");
  const heading = cell && (cell.dataset.label || cell.closest("table").tHead?.rows[0]?.cells[cell.cellIndex]?.textContent);
  const label = field.closest(".field-line, .form-row, fieldset")?.querySelector("label, legend")?.textContent;
  const part = field.matches(".vDateField") ? words.date : field.matches(".vTimeField") ? words.time : "";
  const name = field.name?.endsWith("-DELETE") ? words.delete : heading || label || field.placeholder || field.name;
  return [name?.trim(), part].filter(Boolean).join(": ");
}

function mend() {
  for (const field of all(FIELDS)) {
    if (!isNamed(field)) field.setAttribute("aria-label", nameOf(field));
  }
  for (const control of all(CLICKABLE)) {
    if (control.querySelector("a, button, input, select, textarea, [tabindex]") || control.closest("a[href], button")) continue;
    Object.assign(control, { tabIndex: 0, role: "button" });
    control.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      control.click();
    });
    if (control.getAttribute("x-on:click").includes("sidebar")) control.ariaLabel = words.menu;
    if (control.id === "changelist-filter-close") control.ariaLabel = words.close;
  }
  // An icon is a word in a special font, which a screen reader would read out.
  for (const icon of all(".material-symbols-outlined:not([aria-hidden], [role], a, button)")) {
    const control = icon.closest("a, button, [role=button]");
    const isAlone = control && control.textContent.trim() === icon.textContent.trim();
    if (control?.id === "searchbar-submit") control.ariaLabel = words.search;
    if (icon.textContent.trim() === "more_horiz" && isAlone) control.ariaLabel = words.more;
    if (control && (!isAlone || control.title || control.ariaLabel)) icon.ariaHidden = "true";
  }
  for (const hint of all(".help-tooltip[aria-label]:not([role])")) hint.role = "img";
  for (const link of all(".datetimeshortcuts a:not([aria-label])")) {
    link.ariaLabel = link.querySelector("[title]")?.title || link.textContent;
  }
  for (const box of all(".simplebar-content-wrapper[aria-label='scrollable content']")) {
    box.ariaLabel = box.closest("nav") ? words.menu : words.table;
  }
}

let isQueued = false;
new MutationObserver(() => {
  if (isQueued) return;
  isQueued = true;
  queueMicrotask(() => {
    isQueued = false;
    mend();
  });
}).observe(document.body, { childList: true, subtree: true });
document.getElementById("main")?.setAttribute("role", "main");
mend();
