/** An attempt's page: save each answer, show the time left, and submit. It works without this. */

import { csrfToken } from "../csrf.js";
import { Autosave } from "./autosave.js";
import { Question } from "./question.js";

const TYPING_PAUSE = 700;
const LAST_MINUTE = 60;
// A closing date further off than this is shown as a date alone.
const LONGEST_COUNTDOWN = 24 * 3600;

const form = document.querySelector("#attempt");
const words = form.dataset;
const part = (name) => document.querySelector(`[data-part="${name}"]`);
const questions = new Map(
  [...form.querySelectorAll("[data-question]")].map((each) => [each.dataset.question, new Question(each)]),
);
const autosave = new Autosave(form);

let state = "saved";
let failure = "";
// By this device's clock, which only draws the countdown. Each receipt sets it again.
let endsAt = null;
let wasOver = false;
let isLeaving = false;
// Submit was confirmed, and waits for a save to get through. Changing an answer takes it back.
let isFinishing = false;

function setTimeLeft(seconds) {
  endsAt = seconds === null ? null : Date.now() + seconds * 1000;
}

function clockFace(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(rest)}` : `${minutes}:${two(rest)}`;
}

function write(name, text) {
  if (part(name).textContent !== text) part(name).textContent = text;
}

function draw() {
  const left = endsAt === null ? Infinity : Math.max(Math.ceil((endsAt - Date.now()) / 1000), 0);
  const answered = [...questions.values()].filter((each) => each.isAnswered);
  write("count", `${answered.length}/${questions.size}`);
  write("state", failure ? "" : words[state]);
  write("notice", left === 0 ? words.over : failure || (left <= LAST_MINUTE ? words.hurry : ""));
  part("timer").hidden = left > LONGEST_COUNTDOWN;
  part("timer").classList.toggle("short", left <= LAST_MINUTE);
  if (!part("timer").hidden) {
    write("clock", clockFace(left));
    part("deadline")?.remove();
  }
  part("questions").inert = left === 0;
  // Only the server knows: a mentor may have added time, or this device's clock may have jumped.
  if (left === 0 && !wasOver) autosave.send();
  wasOver = left === 0;
}

function submit() {
  if (isLeaving) return;
  isLeaving = true;
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "finish" }));
  form.elements.csrfmiddlewaretoken.value = csrfToken(form);
  form.submit();
}

function isConfirmed() {
  const open = [...questions.values()].filter((each) => !each.isAnswered).map((each) => each.number);
  return confirm(open.length ? words.some.replace("{numbers}", open.join(", ")) : words.all);
}

function keep(question) {
  question.markChanged();
  autosave.keep(question.number, question.values, question.isTyped ? TYPING_PAUSE : 0);
}

form.addEventListener("input", ({ target }) => {
  isFinishing = false;
  keep(questions.get(target.closest("[data-question]").dataset.question));
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.name === "finish") isFinishing = isConfirmed();
  // Posting the form without a connection would replace the page with the browser's error.
  autosave.send();
});

autosave.addEventListener("state", ({ detail }) => {
  state = detail;
  if (state !== "saving") failure = state === "saved" ? "" : words[state];
  draw();
});

autosave.addEventListener("receipt", ({ detail: receipt }) => {
  for (const [number, text] of Object.entries(receipt.warnings)) questions.get(number).warn(text);
  setTimeLeft(receipt.seconds_left);
  wasOver = receipt.seconds_left === 0;
  if (receipt.is_finished && !isLeaving) {
    isLeaving = true;
    location.reload();
  } else if (wasOver || isFinishing) submit();
  draw();
});

addEventListener("online", () => autosave.send());
document.addEventListener("visibilitychange", () => isLeaving || autosave.send());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("beforeunload", (event) => !isLeaving && autosave.isAtRisk && event.preventDefault());

// On a slow network, answers may have been given before this script arrived. They are the newest.
const waiting = new Map(autosave.waiting);
for (const question of questions.values()) {
  if (!question.isEdited && waiting.has(question.number)) question.values = waiting.get(question.number);
  if (question.isEdited || waiting.has(question.number)) keep(question);
}
setTimeLeft(words.secondsLeft ? Number(words.secondsLeft) : null);
part("bar").hidden = false;
part("save").className = "unseen";
part("save").tabIndex = -1;
draw();
if (endsAt !== null) setInterval(draw, 500);
