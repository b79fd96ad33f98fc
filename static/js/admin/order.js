/** Move modules, lessons and quizzes by dragging, or with each row's two buttons. */

const form = document.getElementById("order");
const modules = form.querySelector(".modules");
const status = form.querySelector("[role=status]");
/** "lessons" or "quizzes", and nothing for a module. */
const kindOf = (row) => row.parentElement.dataset.kind;
const listFor = (row, module) => module?.querySelector(`[data-kind=${kindOf(row)}]`);
const hasMoved = () => form.elements.order.value !== form.elements.seen.value;
let dragged;

function record(row) {
  const rows = [...modules.querySelectorAll("[data-item]")];
  form.elements.order.value = rows.map((each) => each.dataset.item).join(" ");
  const words = {
    title: row.dataset.title,
    place: [...row.parentElement.children].indexOf(row) + 1,
    parent: row.parentElement.closest("[data-title]").dataset.title,
  };
  status.textContent = status.dataset.moved.replace(/\{(\w+)\}/g, (_, name) => words[name]);
}

/** At the edge of its module, a row steps into the next one. */
function step(row, isUp) {
  const beside = (each) => (isUp ? each.previousElementSibling : each.nextElementSibling);
  if (beside(row)) return beside(row)[isUp ? "before" : "after"](row);
  if (!kindOf(row)) return;
  listFor(row, beside(row.closest(".modules > li")))?.[isUp ? "append" : "prepend"](row);
}

modules.addEventListener("click", (event) => {
  const button = event.target.closest("[data-move]");
  if (!button) return;
  const row = button.closest("[data-item]");
  step(row, button.dataset.move === "up");
  button.focus();
  record(row);
});

modules.addEventListener("dragstart", (event) => {
  // Selected text can be dragged too.
  if (!event.target.matches?.(".item")) return;
  dragged = event.target.closest("[data-item]");
  event.dataTransfer.effectAllowed = "move";
  event.dataTransfer.setData("text/plain", dragged.dataset.title);
  dragged.classList.add("dragged");
});

modules.addEventListener("dragover", (event) => {
  if (!dragged) return;
  event.preventDefault();
  const peers = kindOf(dragged) ? `[data-kind=${kindOf(dragged)}] > li, ` : "";
  const over = event.target.closest(`${peers}.modules > li`);
  if (!over || over === dragged) return;
  if (kindOf(over) === kindOf(dragged)) {
    const { top, height } = over.getBoundingClientRect();
    over[event.clientY < top + height / 2 ? "before" : "after"](dragged);
  } else if (!over.contains(dragged)) {
    const isBelow = dragged.compareDocumentPosition(over) & Node.DOCUMENT_POSITION_FOLLOWING;
    listFor(dragged, over)[isBelow ? "prepend" : "append"](dragged);
  }
});

modules.addEventListener("drop", (event) => event.preventDefault());

modules.addEventListener("dragend", () => {
  if (!dragged) return;
  dragged.classList.remove("dragged");
  record(dragged);
  dragged = undefined;
});

const warn = (event) => hasMoved() && event.preventDefault();
addEventListener("beforeunload", warn);
form.addEventListener("submit", () => removeEventListener("beforeunload", warn));
