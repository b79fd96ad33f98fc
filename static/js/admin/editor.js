/** The Markdown editor. As a custom element it also starts in an inline row that is added later. */

import { keepBackup } from "./backup.js";
import { TOOLS, ask, continueList, insertBlock, isInCode, replace, swap } from "./editing.js";

const PREVIEW_DELAY = 300;
const SHORTCUTS = { b: "bold", i: "italic", k: "link" };
const FORMATTED = "h1, h2, h3, h4, h5, h6, p, b, strong, i, em, a[href], li, table, img";

class MarkdownEditor extends HTMLElement {
  #pending = new Set();
  #pictures = 0;
  #timer;
  #isPreviewing = false;
  #previewFailed = false;

  connectedCallback() {
    if (this.box) return;
    this.box = this.querySelector("textarea");
    this.frame = this.querySelector("iframe");
    this.picker = this.querySelector("input[type=file]");
    const tools = this.querySelector(".tools");
    tools.addEventListener("click", (event) => this.#use(event.target.closest("button")?.dataset.tool));
    tools.addEventListener("keydown", (event) => moveFocus(tools, event));
    this.box.addEventListener("keydown", (event) => this.#press(event));
    this.box.addEventListener("input", () => this.#previewSoon());
    this.box.addEventListener("scroll", () => this.#followScroll());
    this.box.addEventListener("paste", (event) => this.#paste(event));
    this.box.addEventListener("dragover", (event) => {
      if (this.picker && event.dataTransfer.types.includes("Files")) event.preventDefault();
    });
    this.box.addEventListener("drop", (event) => this.#drop(event));
    this.picker?.addEventListener("change", () => {
      this.#addPictures([...this.picker.files]);
      this.picker.value = "";
    });
    this.box.form.addEventListener("submit", (event) => this.#awaitPending(event));
    const offer = this.querySelector(".offer");
    if (offer) keepBackup(this.box, offer);
    // A frame, so that the site's style sheet and the admin's can't touch each other.
    this.frame.addEventListener("load", () => {
      this.frame.contentDocument.addEventListener("click", (event) => event.preventDefault());
      this.#preview();
    });
    this.frame.srcdoc = `<!doctype html><html lang="${document.documentElement.lang}">
      <meta name="color-scheme" content="light dark"><title>${this.frame.title}</title>
      <link rel="stylesheet" href="${this.dataset.style}">
      <div class="page lesson"><article class="prose"></article></div>`;
  }

  /** For a page that has changed `data-preview`. */
  refresh() {
    this.#previewSoon();
  }

  #use(tool) {
    if (tool === "picture") this.picker.click();
    else if (tool === "preview") this.#togglePreview();
    else TOOLS[tool]?.(this.box, this.dataset);
  }

  #press(event) {
    if (event.altKey || event.shiftKey || event.isComposing) return;
    const tool = (event.ctrlKey || event.metaKey) && SHORTCUTS[event.key];
    if (tool) this.#use(tool);
    if (tool || (event.key === "Enter" && continueList(this.box))) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  #say(text) {
    this.querySelector(".status").textContent = text;
  }

  #ask(url, fields) {
    return ask(this.box.form, url, fields, this.dataset.failed);
  }

  #togglePreview() {
    this.frame.hidden = !this.frame.hidden;
    this.querySelector("[data-tool=preview]").ariaPressed = String(!this.frame.hidden);
    this.#preview();
  }

  #previewSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#preview(), PREVIEW_DELAY);
  }

  /** One request at a time, so that an old answer can't replace a newer one. */
  async #preview() {
    const article = this.frame.contentDocument?.querySelector("article");
    if (!article || this.frame.hidden || this.#isPreviewing) return;
    const text = this.box.value;
    if (!text.trim()) return void (article.textContent = this.dataset.empty);
    this.#isPreviewing = true;
    const address = this.dataset.preview;
    const { html, error } = await this.#ask(address, { text, lesson: this.box.dataset.lesson ?? "" });
    this.#isPreviewing = false;
    if (error || this.#previewFailed) this.#say(error ?? "");
    this.#previewFailed = Boolean(error);
    if (!error) article.innerHTML = html;
    this.#followScroll();
    if (text !== this.box.value || address !== this.dataset.preview) this.#preview();
  }

  #followScroll() {
    const page = this.frame.contentDocument?.scrollingElement;
    const room = this.box.scrollHeight - this.box.clientHeight;
    if (page && room > 0) page.scrollTop = (this.box.scrollTop / room) * (page.scrollHeight - page.clientHeight);
  }

  #paste(event) {
    const data = event.clipboardData;
    const page = new DOMParser().parseFromString(data.getData("text/html"), "text/html");
    const hasWords = page.body.textContent.trim();
    // Word also offers a picture of the copied text.
    if (this.picker && data.files.length && !hasWords) {
      event.preventDefault();
      this.#addPictures([...data.files]);
    } else if (page.querySelector(FORMATTED) && !isInCode(this.box)) {
      event.preventDefault();
      this.#track(this.#convert(page, data.getData("text/plain").replace(/\r\n?/g, "\n")));
    }
  }

  /** The plain text goes in at once, so it is there if the server isn't, and after one undo. */
  async #convert(page, plain) {
    const start = this.box.selectionStart;
    replace(this.box, start, this.box.selectionEnd, plain);
    this.#say(this.dataset.converting);
    for (const image of page.querySelectorAll("img[src^='data:']")) {
      const file = this.picker && asFile(image.getAttribute("src"));
      const { name } = file ? await this.#ask(this.dataset.upload, { picture: file }) : {};
      image.setAttribute("src", name ?? "");
    }
    const { markdown, note, error } = await this.#ask(this.dataset.paste, { html: page.body.innerHTML });
    this.#say(error ? `${this.dataset.plain} ${error}` : note);
    if (!markdown) return;
    const asBlock = /\n|^(#+|-|\d+\.) /.test(markdown);
    const [lead, tail] = asBlock ? ["", ""] : [plain.match(/^ */)[0], plain.match(/ *$/)[0]];
    swap(this.box, start, plain, lead + markdown + tail, { asBlock });
  }

  #drop(event) {
    if (!this.picker || !event.dataTransfer.files.length) return;
    event.preventDefault();
    this.#addPictures([...event.dataTransfer.files]);
  }

  #addPictures(files) {
    this.#say("");
    for (const file of files) this.#track(this.#addPicture(file));
  }

  async #addPicture(picture) {
    const standIn = `![${this.dataset.uploading} ${++this.#pictures}]()`;
    this.box.selectionStart = this.box.selectionEnd;
    insertBlock(this.box, standIn);
    const { name, error } = await this.#ask(this.dataset.upload, { picture });
    const { description } = this.dataset;
    if (error) this.#say(error);
    const select = error ? undefined : [2, 2 + description.length];
    swap(this.box, 0, standIn, error ? "" : `![${description}](${name})`, { select });
  }

  #track(work) {
    this.#pending.add(work);
    work.finally(() => this.#pending.delete(work));
  }

  /** Saving now would store a stand-in for a picture that is still on its way. */
  async #awaitPending(event) {
    if (!this.#pending.size) return;
    event.preventDefault();
    await Promise.allSettled(this.#pending);
    setTimeout(() => this.box.form.requestSubmit(event.submitter));
  }
}

function moveFocus(tools, event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const buttons = [...tools.querySelectorAll("button")];
  const next = buttons.at((buttons.indexOf(event.target) + step) % buttons.length);
  for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
  next.focus();
}

function asFile(dataUrl) {
  try {
    const bytes = Uint8Array.from(atob(dataUrl.split(",")[1]), (letter) => letter.charCodeAt(0));
    return new File([bytes], "img");
  } catch {
    return null;
  }
}

customElements.define("markdown-editor", MarkdownEditor);
