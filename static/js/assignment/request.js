/** One change to the draft on the server. */

import { csrfToken } from "../csrf.js";

// With no byte sent or answer had for this long, the signal counts as lost.
const STALLED = 45_000;

/** @typedef {{version: number, text: string, links: string, files: string, error: string}} Draft */
/** @typedef {{status: number, draft: Draft | null}} Outcome The status is 0 with no connection. */

/** It uses XMLHttpRequest, since `fetch` can't tell how much of a file has gone.
 * @param {HTMLFormElement} form @param {Record<string, any>} fields
 * @param {{onProgress?: (share: number) => void, signal?: AbortSignal}} [options]
 * @returns {Promise<Outcome>} */
export function post(form, fields, { onProgress, signal } = {}) {
  const body = new FormData();
  const all = { csrfmiddlewaretoken: csrfToken(form), version: form.elements.version.value, ...fields };
  for (const [name, value] of Object.entries(all)) body.set(name, value);
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    let timer;
    const stayAlive = () => {
      clearTimeout(timer);
      timer = setTimeout(() => request.abort(), STALLED);
    };
    request.upload.addEventListener("progress", ({ loaded, total }) => {
      stayAlive();
      onProgress?.(loaded / total);
    });
    request.addEventListener("loadend", () => {
      clearTimeout(timer);
      resolve({ status: request.status, draft: request.response?.version === undefined ? null : request.response });
    });
    signal?.addEventListener("abort", () => request.abort());
    request.open("POST", form.action);
    request.setRequestHeader("Accept", "application/json");
    request.responseType = "json";
    stayAlive();
    request.send(body);
  });
}
