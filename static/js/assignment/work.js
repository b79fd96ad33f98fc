/** The form of a student's work: it saves itself, and hands in only what the server already has. */

import { partsOf } from "../chat/parts.js";
import { csrfToken } from "../csrf.js";
import { Store } from "../storage.js";
import { Files } from "./files.js";
import { post } from "./request.js";
import { Words } from "./words.js";

const PAUSE = 1500;
const RETRY = 4000;

const form = document.getElementById("work");
const parts = partsOf(form);
const phrases = partsOf(document.getElementById("work-words").content);
const store = new Store("work", form.dataset.owner);
const words = new Words(form, store);
const files = new Files(parts, store);
const { file: picker, hand_in: handInButton, coach: coachButton } = form.elements;

/** @type {import("./request.js").Draft | null} What another device saved, until the student chooses. */
let other = null;
let timer;
let last = Promise.resolve();
let isHandingIn = false;

/** One step at a time, or an older save could overtake a newer. */
const inTurn = (step) => (last = last.then(step, step));

/** @param {string} state A phrase's name. @param {string} [text] Said in its place. */
function say(state, text) {
  parts.state.dataset.state = state;
  parts.state.textContent = text || phrases[state].textContent;
  parts.state.classList.toggle("is-warning", !["saving", "saved"].includes(state));
}

function syncLater(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(sync), delay);
}

/** Send all that waits. @returns {Promise<boolean>} Whether the server now has everything. */
async function sync() {
  clearTimeout(timer);
  while ((words.isUnsent && !other) || files.waiting.length) {
    const outcome = await (words.isUnsent && !other ? words.send() : files.sendNext());
    if (outcome && !show(outcome)) return false;
  }
  if (!other) say("saved");
  return !other;
}

/** @param {import("./request.js").Outcome} outcome @returns {boolean} Whether to go on. */
function show({ status, draft }) {
  if (!draft) {
    const isOffline = status === 0 || status >= 500;
    say(isOffline ? "offline" : "refused");
    // Spread out, so that a class doesn't come back to a restarted server all at once.
    syncLater(RETRY * (1 + Math.random()) * (isOffline ? 1 : 10));
    return false;
  }
  // Drawing the list anew fetches its photos again.
  if (idsIn(draft.files) !== idsIn(parts.files.innerHTML)) parts.files.innerHTML = draft.files;
  if (status === 409) showOther(draft);
  else if (draft.error) say("refused", draft.error);
  return status === 200 || status === 409;
}

const idsIn = (html) => String(html.match(/value="\d+"/g));

function showOther(draft) {
  other = draft;
  parts.conflict.hidden = parts.useOther.hidden = !draft;
  if (!draft) return;
  parts.other.textContent = `${draft.text}\n${draft.links}`.trim();
  parts.state.textContent = "";
  parts.conflict.scrollIntoView({ block: "nearest" });
}

async function handIn() {
  const refused = parts.refused.childElementCount;
  handInButton.disabled = true;
  // Saving once more shows that there is a signal, before the page is left.
  words.keep();
  const isReady = await inTurn(sync);
  handInButton.disabled = false;
  if (!isReady) return;
  if (parts.refused.childElementCount > refused) return say("unfinished");
  isHandingIn = true;
  form.elements.csrfmiddlewaretoken.value = csrfToken(form);
  form.requestSubmit(handInButton);
  isHandingIn = false;
}

form.addEventListener("input", ({ target }) => {
  if (target === picker) return;
  words.keep();
  if (!other) say("saving");
  syncLater(PAUSE);
});

function addChosenFiles() {
  const chosen = [...picker.files];
  picker.value = "";
  parts.refused.replaceChildren();
  say("saving");
  // One after another: a phone has little memory for a camera's pictures.
  for (const file of chosen) inTurn(() => files.add(file));
  inTurn(sync);
}

picker.multiple = true;
picker.addEventListener("change", addChosenFiles);
// On a weak signal, one may have been chosen before this script arrived.
if (picker.files.length) addChosenFiles();

parts.useOther.addEventListener("click", () => {
  words.adopt(other);
  showOther(null);
  say("saved");
});

form.addEventListener("submit", (event) => {
  if (isHandingIn) return;
  event.preventDefault();
  const { name, value } = event.submitter;
  if (name === "remove") return inTurn(async () => show(await post(form, { remove: value })));
  if (name === "hand_in" && !confirm(phrases.confirm.textContent)) return;
  if (other) words.overrule(other);
  showOther(null);
  say("saving");
  if (name === "hand_in") return handIn();
  words.keep();
  const isSaved = inTurn(sync);
  // The assistant reads the draft from the server.
  if (name === "coach") isSaved.then((yes) => yes && dispatchEvent(new CustomEvent("ask", { detail: value })));
});

if (coachButton) coachButton.hidden = false;

const resume = () => (words.isUnsent || files.waiting.length) && inTurn(sync);

addEventListener("online", resume);
addEventListener("beforeunload", (event) => {
  if (words.isAtRisk || files.isAtRisk) event.preventDefault();
});
resume();
