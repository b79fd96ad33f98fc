// The rubric editor. It keeps its rows in the hidden field that the form sends.

const editor = document.querySelector(".rubric");
const field = editor.querySelector("input[type=hidden]");
const criteria = editor.querySelector("[data-criteria]");
const part = (row, name) => row.querySelector(`[data-${name}]`);
const copyOf = (name) => part(editor, name).content.firstElementChild.cloneNode(true);

function addLevel(criterion, [points, text]) {
  const row = part(criterion, "levels").appendChild(copyOf("level"));
  part(row, "points").value = points;
  part(row, "text").value = text;
  return row;
}

function addCriterion({ name, description, levels }) {
  const row = criteria.appendChild(copyOf("criterion"));
  part(row, "name").value = name;
  part(row, "description").value = description;
  for (const level of levels) addLevel(row, level);
  return row;
}

function read() {
  return [...criteria.children].map((row) => ({
    name: part(row, "name").value,
    description: part(row, "description").value,
    levels: [...part(row, "levels").children].map((level) => [
      part(level, "points").value,
      part(level, "text").value,
    ]),
  }));
}

function refresh() {
  const rows = read();
  const best = ({ levels }) => Math.max(0, ...levels.map(([points]) => Number(points.replace(",", ".")) || 0));
  const points = rows.reduce((sum, row) => sum + best(row), 0).toLocaleString(document.documentElement.lang);
  const status = part(editor, "total");
  field.value = JSON.stringify(rows);
  status.textContent = rows.length ? status.dataset.total.replace("{points}", points) : status.dataset.empty;
  editor.querySelector("[data-do=add-criterion]").disabled = rows.length >= editor.dataset.mostCriteria;
  [...criteria.children].forEach((row, index) => {
    row.querySelector("[data-do=add-level]").disabled = rows[index].levels.length >= editor.dataset.mostLevels;
    row.querySelector("[data-do=up]").hidden = index === 0;
  });
}

// Each gives the row whose first field takes the focus.
const actions = {
  "add-criterion"() {
    // Most rubrics use one scale throughout.
    const scale = read().at(-1)?.levels ?? [["0"], ["5"], ["10"]];
    return addCriterion({ name: "", description: "", levels: scale.map(([points]) => [points, ""]) });
  },
  "add-level": (row) => addLevel(row, ["", ""]),
  up(row) {
    row.previousElementSibling.before(row);
    return row;
  },
  remove(row) {
    const near = row.nextElementSibling ?? row.previousElementSibling ?? row.parentElement.parentElement;
    row.remove();
    return near;
  },
};

editor.addEventListener("input", refresh);
editor.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  if (!button) return;
  actions[button.dataset.do](button.closest("li")).querySelector("input[type=text], button").focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
});

JSON.parse(field.value).forEach(addCriterion);
refresh();
