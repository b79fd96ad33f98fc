/** Changes to the text of a Markdown box. Each is one step of the browser's own undo. */

export function replace(box, start, end, text, select = [text.length, text.length]) {
  box.focus();
  box.setSelectionRange(start, end);
  // Setting the value would empty the undo history.
  if ((text || start < end) && !document.execCommand(text ? "insertText" : "delete", false, text)) {
    box.setRangeText(text);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  box.setSelectionRange(start + select[0], start + select[1]);
}

/** The line breaks that a block needs around it, between these two places. */
export function gaps(box, start, end) {
  const before = box.value.slice(Math.max(0, start - 2), start).match(/\n*$/)[0].length;
  const after = box.value.slice(end, end + 2).match(/^\n*/)[0].length;
  return ["\n".repeat(start ? 2 - before : 0), "\n".repeat(2 - after)];
}

export function insertBlock(box, text, select) {
  const { selectionStart: start, selectionEnd: end } = box;
  const [before, after] = gaps(box, start, end);
  replace(box, start, end, before + text + after, select?.map((place) => place + before.length));
}

/** Replace text that was put in a moment ago, while its writer may have typed on. */
export function swap(box, near, old, text, { asBlock = false, select } = {}) {
  const start = box.value.startsWith(old, near) ? near : box.value.indexOf(old);
  if (start < 0) return;
  const end = start + old.length;
  const [before, after] = asBlock ? gaps(box, start, end) : ["", ""];
  const whole = before + text + after;
  const { activeElement } = document;
  const kept = [box.selectionStart, box.selectionEnd];
  const hasWaited = kept[0] >= end && !box.value.slice(end, kept[1]).trim();
  replace(box, start, end, whole, select);
  if (!hasWaited || !select) {
    box.setSelectionRange(...kept.map((at) => (at >= end ? at + whole.length - old.length : at)));
  }
  if (activeElement !== box) activeElement.focus();
}

/** The selection without the spaces at its ends, which would break the marks around it. */
function trimmed(box) {
  const text = box.value.slice(box.selectionStart, box.selectionEnd);
  const start = box.selectionStart + text.length - text.trimStart().length;
  return [start, start + text.trim().length, text.trim()];
}

function wrap(box, mark, sample) {
  const [start, end, text] = trimmed(box);
  const run = (letters) => letters.findIndex((letter) => letter !== mark[0]);
  const around = Math.min(
    run([...box.value.slice(Math.max(0, start - 3), start)].reverse().concat("")),
    run([...box.value.slice(end, end + 3), ""]),
  );
  const size = mark.length;
  // One star is italic, two are bold, and three are both.
  if (size === 1 ? around % 2 : around >= 2) {
    replace(box, start - size, end + size, text, [0, text.length]);
  } else if (text.includes("\n")) {
    const line = /^(\s*(?:#+ |[-*] |\d+\. |> )?)(\S.*?)( *)$/gm;
    replace(box, start, end, text.replace(line, `$1${mark}$2${mark}$3`));
  } else {
    const inner = text || sample;
    replace(box, start, end, mark + inner + mark, [size, size + inner.length]);
  }
}

/** Give each selected line a prefix, or take it away if all have it. */
function prefix(box, present, make) {
  const { value, selectionStart, selectionEnd } = box;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const last = selectionEnd > selectionStart && value[selectionEnd - 1] === "\n" ? selectionEnd - 1 : selectionEnd;
  const end = `${value}\n`.indexOf("\n", last);
  const lines = value.slice(start, end).split("\n");
  const isSet = lines.some(Boolean) && lines.every((line) => !line || present.test(line));
  let count = 0;
  const changed = lines.map((line) => {
    const bare = line.replace(/^(#{1,6}|[-*+]|\d+[.)]|>) /, "");
    return isSet || (!line && lines.length > 1) ? bare : make(++count) + bare;
  });
  replace(box, start, end, changed.join("\n"));
}

function link(box, words) {
  const [start, end, text] = trimmed(box);
  const isAddress = /^https?:\/\/\S+$/.test(text);
  const [label, address] = isAddress ? [words.text, text] : [text || words.text, "https://"];
  const select = text && !isAddress ? [label.length + 3, label.length + 3 + address.length] : [1, 1 + label.length];
  replace(box, start, end, `[${label}](${address})`, select);
}

function video(box, words) {
  const text = trimmed(box)[2];
  const isAddress = /^https?:\/\/\S+$/.test(text);
  const [title, address] = isAddress ? [words.video, text] : [text || words.video, words.videoAddress];
  const select = isAddress ? [2, 2 + title.length] : [title.length + 4, title.length + 4 + address.length];
  insertBlock(box, `![${title}](${address})`, select);
}

function table(box, words) {
  const row = (cells) => `| ${cells.join(" | ")} |`;
  const head = [1, 2, 3].map((number) => `${words.column} ${number}`);
  const body = row(head.map(() => words.text));
  box.selectionStart = box.selectionEnd;
  insertBlock(box, [row(head), row(head.map(() => "---")), body, body].join("\n"), [2, 2 + head[0].length]);
}

function code(box, words) {
  const text = box.value.slice(box.selectionStart, box.selectionEnd);
  const isBlankLine = /(^|\n)$/.test(box.value.slice(0, box.selectionStart)) && /^(\n|$)/.test(box.value.slice(box.selectionEnd));
  if (!text.includes("\n") && (text || !isBlankLine)) return wrap(box, "`", words.text);
  const inner = text.trimEnd() || words.text;
  insertBlock(box, "```\n" + inner + "\n```", [4, 4 + inner.length]);
}

export const TOOLS = {
  heading: (box) => prefix(box, /^## /, () => "## "),
  subheading: (box) => prefix(box, /^### /, () => "### "),
  bold: (box, words) => wrap(box, "**", words.text),
  italic: (box, words) => wrap(box, "*", words.text),
  bullets: (box) => prefix(box, /^[-*+] /, () => "- "),
  numbers: (box) => prefix(box, /^\d+[.)] /, (number) => `${number}. `),
  quote: (box) => prefix(box, /^> /, () => "> "),
  link,
  video,
  table,
  code,
};

export function isInCode(box) {
  return (box.value.slice(0, box.selectionStart).match(/^\s*```/gm) ?? []).length % 2 === 1;
}

/** Enter starts a list's next item, and on an empty item ends the list. Says whether it did. */
export function continueList(box) {
  const { selectionStart: at, selectionEnd } = box;
  const line = box.value.slice(0, at).split("\n").pop();
  const item = line.match(/^( *)(?:([-*+])|(\d+)([.)])) (.*)$/);
  if (!item || at !== selectionEnd || isInCode(box)) return false;
  const [, indent, bullet, number, stop, text] = item;
  if (text) replace(box, at, at, `\n${indent}${bullet ?? Number(number) + 1 + stop} `);
  else replace(box, at - line.length, at, "\n");
  return true;
}

/** Post to one of the editor's endpoints. A failure comes back as `{ error: failed }`. */
export async function ask(form, url, fields, failed) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  try {
    const response = await fetch(url, { method: "POST", body, redirect: "error", signal: AbortSignal.timeout(120_000) });
    return await response.json();
  } catch {
    return { error: failed };
  }
}
