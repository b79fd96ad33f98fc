/** The markup and the words that the templates give to the scripts. */

/** @typedef {Record<string, any>} Parts Elements by their `data-part`, in camel case. */

export const dates = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
});

/** @param {Element} root @returns {Parts} */
export function partsOf(root) {
  const parts = { root };
  for (const element of root.querySelectorAll("[data-part]")) {
    parts[element.dataset.part.replace(/-(.)/g, (_, letter) => letter.toUpperCase())] = element;
  }
  return parts;
}

/** @param {string} name @returns {Parts} A fresh copy of a <template>. */
export function stamp(name) {
  const { content } = document.getElementById(`${name}-template`);
  return partsOf(document.importNode(content.firstElementChild, true));
}

/** @param {string} name @returns {string} Empty if there is nothing to say. */
export function word(name) {
  const { content } = document.getElementById("words");
  return content.querySelector(`[data-word="${name}"]`)?.textContent ?? "";
}
