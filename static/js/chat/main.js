/** The chat: which conversation is open, and how its parts are joined. */

import { keepMark } from "../lms/mark.js";
import { Store } from "../storage.js";
import { Api, newId } from "./api.js";
import { Attachments } from "./attachments.js";
import { Bell } from "./bell.js";
import { reloadIfPageIsStale } from "./citations.js";
import { Composer } from "./composer.js";
import { History } from "./history.js";
import { placeBesideLesson, stayAboveKeyboard } from "./layout.js";
import { MentorDialog } from "./mentor.js";
import { Notices } from "./notices.js";
import { offerOpeners } from "./openers.js";
import { Outbox } from "./outbox.js";
import { partsOf, word } from "./parts.js";
import { ModelChoice } from "./privacy.js";
import { Thread } from "./thread.js";
import { Transcript } from "./transcript.js";

/** @import { Message, Proposal, Turn } from "./api.js" */

const parts = partsOf(document.getElementById("chat"));
const page = parts.root.dataset;
const heading = parts.title.textContent;

const api = new Api(page.api, page.course, page.csrf);
const store = new Store(page.user, page.course);
const notices = new Notices(parts);
const attachments = new Attachments(parts, store, api, notices);
const modelChoice = new ModelChoice(parts, api, () => attachments.load(), (error) => notices.explain(error));
const composer = new Composer(parts, store, { send, stop: () => thread.stop() });
// A mentor's reply, or a changed session on a card, belongs in the open conversation too.
const bell = new Bell(parts, () => thread.exists && thread.refresh());

const mentorDialog = new MentorDialog(api, (turn) => {
  thread.update(turn);
  transcript.viewOf(turn.id)?.revealMentor();
  notices.announce(word("question-sent"));
  changed();
});

const transcript = new Transcript(parts, notices, {
  older: () => thread.older(),
  rate: (turn, rating) => thread.rate(turn, rating),
  settle,
  askMentor: (turn) => mentorDialog.open(turn).catch(fail),
  seen: markRead,
  retry(turn) {
    notices.clear();
    composer.invite();
    thread.retry(turn);
  },
  takeBack(message) {
    takenBack = message;
    outbox.takeBack(message);
    composer.invite();
    if (thread.exists) thread.refresh();
  },
  answering(isAnswering) {
    composer.answering = isAnswering;
  },
});

const outbox = new Outbox(api, store, {
  change: showUnsent,
  returned({ message, pictures = [] }) {
    composer.restore(message);
    attachments.pictures = [...pictures, ...attachments.pictures];
  },
  refused: (error, message) => (message.conversation === thread.id ? fail(error) : notices.explain(error)),
  delivered(message, stream) {
    if (message.conversation === thread.id) thread.receive(message, stream);
    else stream.close();
    changed();
  },
});

const conversations = new History(parts, api, {
  open: switchTo,
  failed: (error) => notices.explain(error),
  renamed({ id, title }) {
    if (id === thread.id) showTitle(title);
    changed();
  },
  deleted(id) {
    for (const message of outbox.messagesFor(id)) outbox.discard(message);
    if (id === thread.id) open(null);
    changed();
  },
});

/** @type {Thread} */
let thread;
/** @type {Message | undefined} */
let takenBack;

/** @param {string | null} id Null starts a new conversation. */
async function open(id) {
  thread?.close();
  thread = new Thread(id ?? newId(), api, transcript, {
    titled: showTitle,
    failed: fail,
    finished: (turn) => notices.announce(transcript.viewOf(turn.id).spoken),
  });
  store.set("conversation", id);
  conversations.current = thread.id;
  transcript.clear();
  transcript.progress = id ? "loading" : null;
  showTitle("");
  showUnsent();
  if (id) await thread.refresh();
}

/** @param {string | null} id */
function switchTo(id) {
  notices.clear();
  conversations.shown = false;
  open(id);
  composer.invite();
}

/** @param {string} text @returns {boolean} Whether it went into the outbox. */
function send(text) {
  const obstacle = obstacleTo(text);
  if (obstacle) {
    notices.show(word(obstacle));
    return false;
  }
  notices.clear();
  // A message that was taken back may have arrived after all; its old id keeps it one turn.
  const { pictures } = attachments;
  const isSame = takenBack?.message === text && String(takenBack.pictures ?? []) === String(pictures);
  const isRepeat = isSame && takenBack.conversation === thread.id;
  const id = isRepeat ? takenBack.id : newId();
  takenBack = undefined;
  const where = { conversation: thread.id, starts: !thread.exists, lesson: page.lesson };
  store.set("conversation", thread.id);
  attachments.pictures = [];
  outbox.add({ id, message: text, pictures, at: Date.now(), ...where });
  transcript.scroller.toEnd();
  return true;
}

/** @param {string} text */
function obstacleTo(text) {
  if (attachments.obstacle) return attachments.obstacle;
  if (!text.trim() && !attachments.pictures.length) return "empty";
  if (modelChoice.isSaving) return "saving-choice";
  if (transcript.running) return "busy";
  return outbox.messagesFor(thread.id).length ? "still-unsent" : null;
}

/** @param {Turn} turn @param {Proposal} proposal @param {"confirm" | "decline"} choice */
async function settle(turn, proposal, choice) {
  notices.clear();
  try {
    const settled = await api.settle(turn, proposal, choice);
    thread.update(settled);
    notices.announce(settled.proposals.find(({ id }) => id === proposal.id).outcome);
    // The cards of earlier turns may speak of the same seat, or quote what is now forgotten.
    if (choice === "confirm") thread.refresh();
    changed();
  } catch (error) {
    // It may be only the proposal that is gone, or the act may have gone through after all.
    notices.explain(error);
    thread.refresh();
  }
}

/** If this fails, the reply just stays unread. @param {Turn} turn */
async function markRead(turn) {
  const read = await api.markRead(turn).catch(() => null);
  if (!read) return;
  if (!transcript.running) thread.update(read);
  if (!read.mentor_question.is_unread) bell.check();
}

/** A mail and a notification name the turn that has a mentor's reply. */
async function begin() {
  const id = location.hash.match(/^#turn-(.+)/)?.[1];
  await open(page.conversation || store.get("conversation"));
  if (id) thread.reveal(id);
}

/** @param {Error & {code?: string}} error */
function fail(error) {
  if (error.code === "not_found") open(null);
  // Both mean that another tab or device has moved the conversation on.
  if (error.code === "busy" || error.code === "not_newest") thread.refresh();
  notices.explain(error);
}

function showUnsent() {
  transcript.showUnsent(outbox.messagesFor(thread.id), (message) => outbox.delayOf(message));
}

/** @param {string} title */
function showTitle(title) {
  parts.title.textContent = title || heading;
  if (page.lesson) return;
  history.replaceState(null, "", keepMark(thread.exists ? `${page.page}${thread.id}/` : page.page));
}

/** Tell the list, and the other tabs. */
function changed() {
  conversations.refresh();
  store.set("changed", newId());
}

function catchUp() {
  if (document.hidden) return;
  outbox.deliver();
  showUnsent();
  conversations.refresh();
  if (thread.exists || store.get("conversation") === thread.id) thread.refresh();
}

parts.new.addEventListener("click", () => switchTo(null));
parts.turns.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link && !event.ctrlKey && !event.metaKey) reloadIfPageIsStale(link);
});
store.watch("changed", catchUp);
document.addEventListener("visibilitychange", catchUp);
addEventListener("online", catchUp);
addEventListener("pageshow", ({ persisted }) => {
  // Going back revives the page as it was, though the student has moved on since.
  if (!persisted) return;
  composer.load();
  attachments.load();
  const id = store.get("conversation");
  if (id !== thread.id) open(id);
});
addEventListener("beforeunload", (event) => {
  if (outbox.isAtRisk) event.preventDefault();
});

stayAboveKeyboard();
if (page.lesson) placeBesideLesson(parts);
offerOpeners(parts, composer, send);
begin();
outbox.deliver();
