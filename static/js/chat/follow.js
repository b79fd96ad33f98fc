/** Follow a running turn to its end, across dropped connections. */

import { Refusal, Unreachable, persist } from "./failures.js";

/** @import { Api, Turn } from "./api.js" */
/** @import { Exchange } from "./exchange.js" */

/**
 * @param {Api} api
 * @param {Turn} turn
 * @param {object} how
 * @param {Exchange} [how.stream] The turn's events, if they are already on their way.
 * @param {AbortSignal} how.signal
 * @param {(turn: Turn) => void} how.onChange
 * @param {() => void} how.onSetback
 * @returns {Promise<Turn | undefined>} The finished turn, unless the signal came first.
 */
export function follow(api, turn, { stream, signal, onChange, onSetback }) {
  signal.addEventListener("abort", () => stream?.close());

  async function listen() {
    stream ??= await api.attach(turn);
    // Each stream starts over, but what is shown stays until the new stream has caught up.
    let citations = [];
    try {
      for await (const { name, data } of stream.events()) {
        if (signal.aborted) break;
        if (name === "done") return data;
        if (name === "error") throw new Refusal(data.code, data.detail);
        if (name === "status") turn = { ...turn, status: data.status };
        if (name === "citation") citations = [...citations, data];
        if (name === "replace") citations = data.citations;
        if (name === "text" || name === "replace") {
          turn = { ...turn, answer_html: data.html, citations };
        }
        onChange(turn);
      }
    } finally {
      stream.close();
      stream = undefined;
    }
    throw new Unreachable();
  }

  return persist(listen, signal, onSetback);
}
