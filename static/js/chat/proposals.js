/** The buttons under a reply that proposes something. Nothing happens until one is tapped. */

import { stamp, word } from "./parts.js";

/** @import { Proposal } from "./api.js" */

export class ProposalList {
  #list;
  #settle;
  #listed = "";

  /**
   * @param {HTMLElement} list
   * @param {(proposal: Proposal, choice: "confirm" | "decline") => Promise<void>} settle
   */
  constructor(list, settle) {
    this.#list = list;
    this.#settle = settle;
  }

  /** @param {Proposal[]} proposals */
  show(proposals) {
    // A question that was sent is shown by itself, and alternatives not taken only add noise.
    const isSent = ({ action, state }) => action === "ask_mentor" && state === "done";
    const shown = proposals.filter((each) => each.state !== "closed" && !isSent(each));
    const listing = JSON.stringify(shown);
    if (listing === this.#listed) return;
    this.#listed = listing;
    const focused = this.#list.querySelector("li:focus-within")?.id;
    this.#list.replaceChildren(...shown.map((each) => this.#item(each)));
    this.#list.hidden = !shown.length;
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {Proposal} proposal */
  #item(proposal) {
    const item = stamp("proposal");
    const { id, action, state } = proposal;
    item.root.id = `proposal-${id}`;
    item.summary.id = `summary-${id}`;
    item.summary.textContent = proposal.summary;
    item.outcomeText.textContent = proposal.outcome;
    item.outcome.hidden = state === "open";
    item.outcome.classList.toggle("warning", state !== "done");
    item.link.hidden = !proposal.url || state === "declined";
    item.link.href = proposal.url ?? "";
    item.buttons.hidden = state !== "open";
    item.confirm.textContent = word(`confirm-${action}`);
    for (const choice of ["confirm", "decline"]) {
      item[choice].setAttribute("aria-describedby", item.summary.id);
      item[choice].addEventListener("click", () => this.#choose(proposal, choice));
    }
    return item.root;
  }

  /** @param {Proposal} proposal @param {"confirm" | "decline"} choice */
  async #choose(proposal, choice) {
    // Disabling the buttons instead would throw the keyboard's focus out of the list.
    if (this.#list.ariaBusy === "true") return;
    this.#list.ariaBusy = "true";
    try {
      await this.#settle(proposal, choice);
    } finally {
      this.#list.ariaBusy = "false";
    }
  }
}
