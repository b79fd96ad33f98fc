/** The public REST API, which is all that the chat uses. */

import { Exchange } from "./exchange.js";
import { blobOf } from "./pictures.js";

/** @import { Picture } from "./pictures.js" */

/**
 * @typedef {{id: string, title: string, updated_at: string}} Conversation
 *
 * @typedef {object} Citation
 * @property {number} n
 * @property {string} quote
 * @property {string | null} url
 * @property {string} title
 * @property {string} heading
 * @property {{unit: "page" | "slide" | "second", number: number, label: string} | null} location
 * @property {"prose" | "item" | "row" | "code" | "formula"} kind
 * @property {"current" | "earlier" | "gone"} state
 *
 * @typedef {object} Proposal
 * @property {string} id
 * @property {"book_mentoring" | "cancel_booking" | "move_booking" | "ask_mentor" | "forget_memory"} action
 * @property {string} summary
 * @property {"open" | "done" | "declined" | "failed" | "closed" | "expired"} state
 * @property {string} outcome
 * @property {string | null} url
 *
 * @typedef {object} MentorQuestion
 * @property {string} question
 * @property {boolean} is_unread
 * @property {{author: string, html: string, created_at: string}[]} replies
 *
 * @typedef {object} Turn
 * @property {string} id
 * @property {string} conversation
 * @property {number} number Its place in the conversation; Infinity until the server has said.
 * @property {string} message
 * @property {{url: string}[]} pictures
 * @property {"searching" | "writing" | "done" | "stopped"} status
 * @property {string} answer_html Only this and a mentor's `html` are put into the page as HTML.
 * @property {string | null} source
 * @property {boolean} sure
 * @property {Citation[]} citations
 * @property {"up" | "down" | null} rating
 * @property {Proposal[]} proposals
 * @property {MentorQuestion | null} [mentor_question]
 *
 * @typedef {object} Message A student's message that the server has yet to take.
 * @property {string} id The id of the turn that it will become.
 * @property {string} conversation
 * @property {boolean} starts Whether the conversation may not exist yet.
 * @property {string} message
 * @property {Picture[]} [pictures]
 * @property {string} lesson
 * @property {number} at
 */

/** @template T @typedef {{results: T[], next: string | null}} Page */

/** @param {Turn} turn */
export function isRunning(turn) {
  return turn.status === "searching" || turn.status === "writing";
}

/** A random UUID. `crypto.randomUUID` is missing on plain http. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export class Api {
  #root;
  #course;
  #csrf;

  /**
   * @param {string} root
   * @param {string} course
   * @param {string} csrf The page's token, not the cookie's: once someone else has signed in, it
   *   stops working, so an old tab can't send one person's message as another.
   */
  constructor(root, course, csrf) {
    this.#root = root;
    this.#course = course;
    this.#csrf = csrf;
  }

  /** @param {number} page @returns {Promise<Page<Conversation>>} */
  conversations(page) {
    return this.#json("GET", `?course=${this.#course}&page=${page}`);
  }

  /** @param {string} id @returns {Promise<Conversation>} */
  conversation(id) {
    return this.#json("GET", `${id}/`);
  }

  /** @param {string} id @returns {Promise<Conversation>} */
  start(id) {
    return this.#json("POST", "", { id, course: this.#course });
  }

  /** @param {string} id @param {string} title @returns {Promise<Conversation>} */
  rename(id, title) {
    return this.#json("PATCH", `${id}/`, { title });
  }

  /** @param {string} id */
  delete(id) {
    return this.#json("DELETE", `${id}/`);
  }

  /** @param {string} conversation @param {number} page @returns {Promise<Page<Turn>>} */
  turns(conversation, page) {
    return this.#json("GET", `${conversation}/turns/?page=${page}`);
  }

  /** @param {Message} unsent @param {AbortSignal} signal */
  send({ id, conversation, message, lesson, pictures = [] }, signal) {
    const fields = { id, message, lesson };
    const body = pictures.length ? formOf(fields, pictures) : fields;
    return this.#stream("POST", `${conversation}/turns/`, body, signal);
  }

  /** @param {string} path @param {number} count @returns {Promise<{obstacle: string | null, detail: string}>} */
  checkPictures(path, count) {
    return this.#json("POST", path, { count });
  }

  /** @param {Pick<Turn, "id" | "conversation">} turn @param {number} number */
  pictureUrl(turn, number) {
    return `${this.#root}${pathOf(turn)}pictures/${number}/`;
  }

  /** @param {Turn} turn */
  attach(turn) {
    return this.#stream("GET", pathOf(turn));
  }

  /** @param {Turn} turn */
  retry(turn) {
    return this.#stream("POST", `${pathOf(turn)}retry/`);
  }

  /** @param {Turn} turn @returns {Promise<Turn>} */
  stop(turn) {
    return this.#json("POST", `${pathOf(turn)}stop/`);
  }

  /** @param {Turn} turn @param {Turn["rating"]} rating @returns {Promise<Turn>} */
  rate(turn, rating) {
    return this.#json("PUT", `${pathOf(turn)}rating/`, { rating });
  }

  /** @param {Turn} turn @param {Proposal} proposal @param {"confirm" | "decline"} choice */
  settle(turn, proposal, choice) {
    return this.#json("POST", `${pathOf(turn)}proposals/${proposal.id}/${choice}/`);
  }

  /** @param {Turn} turn @returns {Promise<{question: string, briefing: string}>} */
  mentorDraft(turn) {
    return this.#json("GET", `${pathOf(turn)}mentor/`);
  }

  /** @param {Turn} turn @param {string} question @param {string} briefing @returns {Promise<Turn>} */
  askMentor(turn, question, briefing) {
    return this.#json("POST", `${pathOf(turn)}mentor/`, { question, briefing });
  }

  /** @param {Turn} turn @returns {Promise<Turn>} */
  markRead(turn) {
    const replies = turn.mentor_question.replies.length;
    return this.#json("POST", `${pathOf(turn)}mentor/read/`, { replies });
  }

  /** @param {string} path @param {boolean} usesModel @returns {Promise<{uses_model: boolean}>} */
  chooseModel(path, usesModel) {
    return this.#json("PUT", path, { uses_model: usesModel });
  }

  async #json(method, path, body) {
    return (await this.#open("application/json", method, path, body)).json();
  }

  #stream(method, path, body, signal) {
    return this.#open("text/event-stream", method, path, body, signal);
  }

  #open(accept, method, path, body, signal) {
    const headers = {
      Accept: accept,
      "Accept-Language": document.documentElement.lang,
      "X-CSRFToken": this.#csrf,
    };
    const url = path.startsWith("/") ? path : this.#root + path;
    if (body instanceof FormData) return Exchange.open(url, { method, headers, signal, body });
    headers["Content-Type"] = "application/json";
    return Exchange.open(url, { method, headers, signal, body: JSON.stringify(body) });
  }
}

/** @param {Turn} turn */
function pathOf(turn) {
  return `${turn.conversation}/turns/${turn.id}/`;
}

/** @param {Record<string, string>} fields @param {Picture[]} pictures */
function formOf(fields, pictures) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  for (const picture of pictures) form.append("pictures", blobOf(picture), "picture.jpg");
  return form;
}
