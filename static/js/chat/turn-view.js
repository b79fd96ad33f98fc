/** One message and its reply, on the page. */

import { copy } from "../clipboard.js";
import { isRunning } from "./api.js";
import { citationItem, citationText, describeMarks } from "./citations.js";
import { MentorExchange } from "./mentor.js";
import { stamp, word } from "./parts.js";
import { linkTo } from "./pictures.js";
import { ProposalList } from "./proposals.js";

/** @import { Proposal, Turn } from "./api.js" */
/** @import { Notices } from "./notices.js" */

/**
 * @typedef {object} TurnActions
 * @property {(turn: Turn) => void} retry
 * @property {(turn: Turn, rating: Turn["rating"]) => void} rate
 * @property {(turn: Turn, proposal: Proposal, choice: "confirm" | "decline") => Promise<void>} settle
 * @property {(turn: Turn) => Promise<void>} askMentor
 * @property {(turn: Turn) => void} seen
 */

const MOST_SOURCES_SHOWN_AT_ONCE = 3;
const COPIED_MS = 2000;

export class TurnView {
  /** @type {Turn} */
  turn;
  #parts = stamp("turn");
  #notices;
  #proposals;
  #mentor;
  #listed = "";

  /** @param {TurnActions} on @param {Notices} notices */
  constructor(on, notices) {
    this.#notices = notices;
    const parts = this.#parts;
    this.#proposals = new ProposalList(parts.proposals, (proposal, choice) => {
      const needsChecking = proposal.action === "ask_mentor" && choice === "confirm";
      return needsChecking ? on.askMentor(this.turn) : on.settle(this.turn, proposal, choice);
    });
    this.#mentor = new MentorExchange(parts, () => on.seen(this.turn));
    parts.askMentor.addEventListener("click", () => on.askMentor(this.turn));
    parts.copy.addEventListener("click", () => this.#copy());
    parts.retry.addEventListener("click", () => on.retry(this.turn));
    for (const rating of ["up", "down"]) {
      parts[rating].addEventListener("click", () => {
        on.rate(this.turn, this.turn.rating === rating ? null : rating);
      });
    }
    parts.answer.addEventListener("click", ({ target }) => {
      // A lesson that is gone can't be opened, but its quote can still be read.
      if (target.matches("a.mark:not([href])")) this.#showQuote(target.dataset.citation);
    });
  }

  /** @returns {HTMLElement} */
  get element() {
    return this.#parts.root;
  }

  /** @returns {HTMLElement} */
  get reply() {
    return this.#parts.reply;
  }

  /** The reply and what kind of reply it is, for a screen reader. */
  get spoken() {
    const stopped = this.turn.status === "stopped" ? word("stopped") : "";
    const blocks = Array.from(this.#parts.answer.children, (block) => block.textContent);
    return [...blocks, stopped, this.#parts.source.textContent].join("\n");
  }

  /** @param {boolean} isAllowed */
  set retryable(isAllowed) {
    this.#parts.retry.hidden = !isAllowed;
  }

  /** @param {Turn} turn */
  show(turn) {
    this.turn = turn;
    const parts = this.#parts;
    const running = isRunning(turn);
    parts.root.dataset.status = turn.status;
    // Writing the same text again would drop the student's selection.
    parts.question.textContent ||= turn.message;
    if (!parts.pictures.childElementCount) parts.pictures.append(...turn.pictures.map(linkTo));
    parts.progress.textContent = running ? word(turn.status) : "";
    parts.progress.hidden = !running;
    parts.footer.hidden = running;
    parts.stopped.hidden = turn.status !== "stopped";
    parts.source.textContent = turn.answer_html ? word(`source-${kindOf(turn)}`) : "";
    parts.copy.hidden = parts.up.hidden = parts.down.hidden = !turn.answer_html;
    parts.up.setAttribute("aria-pressed", turn.rating === "up");
    parts.down.setAttribute("aria-pressed", turn.rating === "down");
    // Only staff are sent `usage`.
    parts.why.hidden = running || !("usage" in turn);
    parts.why.href = parts.why.dataset.address.replace(/[0-]{36}/, turn.id);
    this.#showAnswer();
    this.#showSources(running ? [] : turn.citations);
    this.#proposals.show(turn.proposals);
    this.#mentor.show(turn.mentor_question ?? null);
    parts.askMentor.hidden = running || !needsMentor(turn);
  }

  /** Bring the question for the mentor, with its replies, into view. */
  revealMentor() {
    const { mentor, mentorReplies } = this.#parts;
    mentor.focus({ preventScroll: true });
    mentor.scrollIntoView({ block: "nearest" });
    mentorReplies.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  showReconnecting() {
    this.#parts.progress.textContent = word("reconnecting");
  }

  /** Finished blocks are left alone, so they can be selected and tapped while more arrives. */
  #showAnswer() {
    const parsed = document.createElement("template");
    parsed.innerHTML = this.turn.answer_html;
    describeMarks(parsed.content, this.turn.citations);
    const shown = [...this.#parts.answer.children];
    const blocks = [...parsed.content.children];
    let same = 0;
    while (same < blocks.length && blocks[same].isEqualNode(shown[same] ?? null)) same++;
    for (const stale of shown.slice(same)) stale.remove();
    this.#parts.answer.append(...blocks.slice(same));
  }

  /** @param {Turn["citations"]} citations */
  #showSources(citations) {
    const listing = JSON.stringify(citations);
    if (listing === this.#listed) return;
    this.#listed = listing;
    const { sources, count, changed } = this.#parts;
    this.#parts.citations.replaceChildren(...citations.map(citationItem));
    count.textContent = citations.length;
    changed.hidden = citations.every((each) => each.state === "current");
    sources.hidden = !citations.length;
    // An extract is its quotes, so an open list would say everything twice.
    sources.open = this.turn.source !== "extract" && citations.length <= MOST_SOURCES_SHOWN_AT_ONCE;
  }

  /** @param {string} n */
  #showQuote(n) {
    this.#parts.sources.open = true;
    this.#parts.citations.querySelector(`[data-n="${n}"]`)?.focus();
  }

  async #copy() {
    const button = this.#parts.copy;
    const sources = this.turn.citations.map(citationText).join("\n");
    const text = `${this.#parts.answer.innerText.trim()}\n\n${sources}`.trim();
    if (!(await copy(text, button))) return this.#notices.show(word("not-copied"));
    this.#notices.announce(word("copied"));
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), COPIED_MS);
  }
}

/** An extract that quotes nothing is a tool's result: the schedule, scores, an offer. @param {Turn} turn */
function kindOf({ source, sure, citations, proposals }) {
  if (!sure) return "unsure";
  if (source !== "extract" || citations.length) return source;
  return proposals.some(({ action }) => action === "ask_mentor") ? "rule" : "records";
}

/** @param {Turn} turn */
function needsMentor(turn) {
  const isOffered = turn.proposals.some(({ action, state }) => action === "ask_mentor" && state === "open");
  const isUnhelpful = turn.source === "not_found" || !turn.sure || turn.rating === "down";
  return (isUnhelpful || turn.pictures.length > 0) && !isOffered && !turn.mentor_question;
}
