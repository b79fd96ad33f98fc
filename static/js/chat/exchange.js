/** One request and its response, given up when the line goes silent. */

import { Overloaded, Refusal, Unreachable } from "./failures.js";

// The server writes at least every ten seconds, so this much silence means a dead connection.
const SILENCE_MS = 25_000;
// The server says nothing until it has all the pictures, which is slow on a weak signal.
const UPLOAD_MS = 180_000;

export class Exchange {
  #controller = new AbortController();
  /** @type {Response} */
  #response;

  /** @param {string} url @param {RequestInit} request @throws {Refusal | Unreachable} */
  static async open(url, request) {
    const exchange = new Exchange();
    await exchange.#begin(url, request);
    return exchange;
  }

  close() {
    this.#controller.abort();
  }

  /** @returns {Promise<any>} */
  async json() {
    if (this.#response.status === 204) return null;
    let body = "";
    for await (const text of this.#texts()) body += text;
    try {
      return JSON.parse(body);
    } catch {
      throw new Unreachable(); // a proxy's error page, or a hotspot's sign-in page
    }
  }

  /** @returns {AsyncGenerator<{name: string, data: any}>} The server-sent events. */
  async *events() {
    let unfinished = "";
    for await (const text of this.#texts()) {
      const blocks = (unfinished + text).split("\n\n");
      unfinished = blocks.pop();
      for (const block of blocks) {
        const [, name, data] = block.match(/^event: (.*)\ndata: (.*)$/m) ?? [];
        if (name) yield { name, data: JSON.parse(data) };
      }
    }
  }

  /** @param {string} url @param {RequestInit} request */
  async #begin(url, request) {
    request.signal?.addEventListener("abort", () => this.close());
    if (request.signal?.aborted) this.close();
    const options = { ...request, cache: "no-store", signal: this.#controller.signal };
    const limit = request.body instanceof FormData ? UPLOAD_MS : SILENCE_MS;
    this.#response = await this.#inTime(fetch(url, options), limit);
    const { ok, status, headers } = this.#response;
    // A 403 is a stale form token: someone has signed out or in since this page was loaded.
    if (status === 401 || status === 403) throw new Refusal("signed_out", "");
    if (status === 413) throw new Refusal("too_large", "");
    if (!ok) {
      const body = await this.json();
      if (body?.code === "overloaded") throw new Overloaded(body.detail, Number(headers.get("Retry-After")));
      throw typeof body?.code === "string" ? new Refusal(body.code, body.detail) : new Unreachable();
    }
    const isOurs = headers.get("Content-Type")?.startsWith(request.headers.Accept);
    if (status !== 204 && !isOurs) throw new Unreachable();
  }

  async *#texts() {
    const reader = this.#response.body.getReader();
    const decoder = new TextDecoder();
    while (true) {
      const { done, value } = await this.#inTime(reader.read());
      if (done) return;
      yield decoder.decode(value, { stream: true });
    }
  }

  /** @template T @param {Promise<T>} step @returns {Promise<T>} */
  async #inTime(step, limit = SILENCE_MS) {
    const timer = setTimeout(() => this.close(), limit);
    try {
      return await step;
    } catch {
      throw new Unreachable();
    } finally {
      clearTimeout(timer);
    }
  }
}
