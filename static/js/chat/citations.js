/** A reply's citations: the marks in its text and the list beneath it. */

import { stamp } from "./parts.js";

/** @import { Citation } from "./api.js" */

/** @param {Citation} citation @returns {HTMLElement} */
export function citationItem(citation) {
  const { root, link, number, place, quote, earlier, gone } = stamp("citation");
  root.dataset.n = number.textContent = citation.n;
  place.textContent = placeOf(citation);
  if (citation.url) link.href = citation.url;
  link.dataset.state = citation.state;
  quote.append(...quoted(citation));
  earlier.hidden = citation.state !== "earlier";
  gone.hidden = citation.state !== "gone";
  return root;
}

/** @param {ParentNode} answer @param {Citation[]} citations */
export function describeMarks(answer, citations) {
  for (const citation of citations) {
    for (const mark of answer.querySelectorAll(`a.mark[data-citation="${citation.n}"]`)) {
      mark.dataset.state = citation.state;
      mark.title = `${placeOf(citation)}\n${citation.quote}`;
    }
  }
}

/** @param {Citation} citation @returns {string} A line that still makes sense when pasted. */
export function citationText(citation) {
  const address = citation.url ? new URL(citation.url, location.href) : "";
  return `[${citation.n}] ${placeOf(citation)} ${address}`.trim();
}

/**
 * A link into the open lesson only scrolls, which finds nothing if the page is the older one.
 * @param {HTMLAnchorElement} link
 */
export function reloadIfPageIsStale(link) {
  if (link.dataset.state !== "current" || link.pathname !== location.pathname) return;
  if (document.getElementById(link.hash.slice(1))) return;
  location.hash = link.hash;
  setTimeout(() => location.reload());
}

/** @param {Citation} citation */
function placeOf({ title, heading, location }) {
  const path = heading ? `${title} › ${heading}` : title;
  return location ? `${path} · ${location.label}` : path;
}

/** @param {Citation} citation @returns {(Node | string)[]} */
function quoted({ kind, quote }) {
  if (kind === "code") {
    return [element("pre", { className: "code", tabIndex: 0, textContent: quote })];
  }
  // Splitting leaves threes: prose, a run of backticks, and the code that the run encloses.
  return quote.split(/(`+)(.+?)\1(?!`)/).flatMap((text, index) => {
    if (index % 3 === 0) return text;
    return index % 3 === 2 ? element("code", { textContent: text.trim() }) : [];
  });
}

/** @param {string} tag @param {object} properties */
function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}
