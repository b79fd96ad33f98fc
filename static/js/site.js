/** What every page does: its menu, its confirmations, and forgetting typed text on sign-out. */

import "./lms/frame.js";
import { forgetEverything } from "./storage.js";

// The server shows times in this zone, unless another was chosen on the account page.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const reach = top === self ? "samesite=lax" : "samesite=none; secure; partitioned";
document.cookie = `zone=${zone}; path=/; max-age=31536000; ${reach}`;

const menu = document.querySelector("details.menu");

document.addEventListener("click", (event) => {
  if (menu && !menu.contains(event.target)) menu.open = false;
});

menu?.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener("submit", (event) => {
  const { confirm: question, signsOut } = event.target.dataset;
  if (question && !confirm(question)) event.preventDefault();
  else if (signsOut !== undefined) forgetEverything();
});

if (document.querySelector("[data-signed-out]")) forgetEverything();
