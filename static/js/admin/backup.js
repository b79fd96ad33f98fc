/** Keep typed text in the browser until it is saved: a session can end, and a laptop can die. */

import { Store } from "../storage.js";
import { replace } from "./editing.js";

const SAVING = "pandu-saving";
const page = document.querySelector("meta[name=admin-page]").dataset;
const store = new Store("admin", page.user);

function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
}

/** Only the page after a save knows whether it worked. */
const sent = tabStorage()[SAVING];
if (sent && "succeeded" in page) store.remove(sent);
delete tabStorage()[SAVING];

/** `offer` is a hidden notice with a button to take the kept text, and one to drop it. */
export function keepBackup(box, offer) {
  const name = location.pathname;
  const seen = box.form.elements._seen;
  const kept = store.get(name);
  offer.hidden = !kept || kept.text.trim() === box.value.trim();
  offer.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    offer.hidden = true;
    box.focus();
    if (target.value === "drop") return store.remove(name);
    // The text was written on top of what was stored then, so a change since is a conflict.
    if (seen) seen.value = kept.seen;
    replace(box, 0, box.value.length, kept.text);
  });
  const keep = () => store.set(name, { text: box.value, seen: seen?.value });
  box.addEventListener("input", keep);
  box.form.addEventListener("submit", () => (tabStorage()[SAVING] = name));
}
