/** Show the score as levels are chosen, and ask before unsaved remarks are left behind. */

const form = document.getElementById("mark");
const line = document.getElementById("running-score");
let isEdited = false;

function showScore() {
  if (!line) return;
  const chosen = [...form.querySelectorAll(".choice :checked")];
  const points = chosen.reduce((sum, button) => sum + Number(button.parentElement.dataset.points), 0);
  const score = (100 * Math.max(points, 0)) / Number(form.dataset.most);
  const isWhole = chosen.length === form.querySelectorAll(".criterion").length;
  const figure = score.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 2 });
  line.querySelector("output").value = isWhole ? figure : "–";
  line.hidden = false;
}

form.addEventListener("input", () => {
  isEdited = true;
  showScore();
});
form.addEventListener("submit", () => (isEdited = false));
addEventListener("beforeunload", (event) => isEdited && event.preventDefault());
showScore();
