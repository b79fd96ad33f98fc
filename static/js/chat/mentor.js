/** Asking a mentor: the dialog that sends a question, and the question with its replies. */

import { explanation } from "./notices.js";
import { dates, partsOf, stamp } from "./parts.js";
import { linkTo } from "./pictures.js";

/** @import { Api, MentorQuestion, Turn } from "./api.js" */
/** @import { Parts } from "./parts.js" */

export class MentorDialog {
  #parts = partsOf(document.getElementById("mentor-dialog"));
  #api;
  #sent;
  /** @type {Turn | undefined} */
  #turn;

  /** @param {Api} api @param {(turn: Turn) => void} sent */
  constructor(api, sent) {
    this.#api = api;
    this.#sent = sent;
    const { root, cancel, form } = this.#parts;
    cancel.addEventListener("click", () => root.close());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
  }

  /** @param {Turn} turn */
  async open(turn) {
    const { root, question, attached, pictures, briefing, error } = this.#parts;
    const draft = await this.#api.mentorDraft(turn);
    // Closing the dialog by accident keeps what was typed.
    if (turn.id !== this.#turn?.id) question.value = draft.question;
    this.#turn = turn;
    attached.hidden = !turn.pictures.length;
    pictures.replaceChildren(...turn.pictures.map(linkTo));
    briefing.textContent = draft.briefing;
    error.hidden = true;
    if (!root.open) root.showModal();
  }

  async #send() {
    const { root, question, briefing, share, error, send } = this.#parts;
    send.disabled = true;
    try {
      const seen = share.checked ? briefing.textContent : "";
      const turn = await this.#api.askMentor(this.#turn, question.value, seen);
      root.close();
      this.#sent(turn);
    } catch (failure) {
      if (failure.code === "briefing_changed") await this.open(this.#turn).catch(() => {});
      error.textContent = explanation(failure);
      error.hidden = false;
    } finally {
      send.disabled = false;
    }
  }
}

export class MentorExchange {
  #parts;
  #listed = "";
  #watcher;

  /** @param {Parts} parts The turn's. @param {() => void} seen An unread reply came into view. */
  constructor(parts, seen) {
    this.#parts = parts;
    this.#watcher = new IntersectionObserver((entries) => {
      if (!entries.some((each) => each.isIntersecting)) return;
      this.#watcher.disconnect();
      seen();
    });
  }

  /** @param {MentorQuestion | null} asked */
  show(asked) {
    const { mentor, asked: question, awaiting, mentorReplies } = this.#parts;
    mentor.hidden = !asked;
    const listing = JSON.stringify(asked?.replies);
    if (!asked || listing === this.#listed) return;
    this.#listed = listing;
    question.textContent = asked.question;
    awaiting.hidden = asked.replies.length > 0;
    mentorReplies.replaceChildren(...asked.replies.map(replyElement));
    this.#watcher.disconnect();
    if (asked.is_unread) this.#watcher.observe(mentorReplies.lastElementChild);
  }
}

/** @param {MentorQuestion["replies"][number]} reply */
function replyElement(reply) {
  const { root, author, time, text } = stamp("mentor-reply");
  author.textContent = reply.author;
  time.dateTime = reply.created_at;
  time.textContent = dates.format(new Date(reply.created_at));
  text.innerHTML = reply.html;
  return root;
}
