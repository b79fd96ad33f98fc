/** Rules: try a message without saving, and show only the fields that the chosen action uses. */

const trial = document.querySelector("#rule-trial");
const rule = document.querySelector("#storedrule_form");

async function tryMessage(event) {
  event.preventDefault();
  const outcome = trial.querySelector("[data-outcome]");
  const body = new FormData(trial);
  for (const [name, value] of rule ? new FormData(rule) : []) body.append(name, value);
  outcome.replaceChildren();
  const response = await fetch(trial.action, { method: "POST", body }).catch(() => null);
  // Someone who was signed out meanwhile is sent on to the sign-in page.
  if (response?.ok && !response.redirected) outcome.innerHTML = await response.text();
  else outcome.textContent = trial.dataset.failed;
  outcome.scrollIntoView({ block: "nearest" });
}

function showUsedFields() {
  for (const [name, action] of [["tools", "tools"], ["withheld", "withhold"]]) {
    const row = rule.querySelector(`[name=${name}]`).closest(".form-row");
    row.hidden = rule.elements.action.value !== action && !row.querySelector(".errorlist");
  }
}

trial?.addEventListener("submit", tryMessage);
if (rule) {
  rule.addEventListener("change", showUsedFields);
  showUsedFields();
}
