/** Send an import's files with a progress bar, and follow the worker afterwards. */

const POLL_MS = 1000;
// Only for choosing which fields to show. The worker judges a file by its content.
const ARCHIVE = /\.(zip|imscc|mbz|tgz|tar\.gz)$/i;

function showFittingFields(form) {
  const { kind, files, course, module, cohort } = form.elements;
  const isArchive = kind.value === "content" && files.files.length === 1 && ARCHIVE.test(files.files[0].name);
  for (const option of form.querySelectorAll("[data-course]")) {
    option.hidden = option.disabled = option.dataset.course !== course.value;
  }
  if (isArchive || module.selectedOptions[0].disabled) module.value = "";
  if (cohort.selectedOptions[0].disabled) cohort.value = "";
  const hasModule = ["content", "quiz"].includes(kind.value);
  const shown = {
    module: hasModule && course.value && !isArchive,
    cohort: course.value && ["roster", "schedule"].includes(kind.value),
    title: hasModule && (!course.value || (!isArchive && !module.value)),
    replaces: course.value && isArchive,
  };
  for (const guide of document.querySelectorAll("[data-kind]")) guide.hidden = guide.dataset.kind !== kind.value;
  for (const [name, isShown] of Object.entries(shown)) {
    form.querySelector(`[data-field=${name}]`).hidden = !isShown;
  }
}

function checkSize(input) {
  const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
  const { mostBytes, mostFiles, tooMuch } = input.dataset;
  input.setCustomValidity(bytes > +mostBytes || input.files.length > +mostFiles ? tooMuch : "");
  if (input.files.length) input.reportValidity();
}

// fetch() can't say how much has been sent.
function send(form) {
  const [alert, bar, button] = ["[role=alert]", "progress", "button.primary"].map((each) => form.querySelector(each));
  const request = new XMLHttpRequest();
  const warn = (event) => event.preventDefault();
  request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded });
  request.onloadend = () => {
    removeEventListener("beforeunload", warn);
    [bar.hidden, button.disabled] = [true, false];
    if (request.response?.url) return location.assign(request.response.url);
    // The session has ended, and the answer is the page for signing in.
    if (request.status === 200) return location.reload();
    alert.textContent = request.response?.error ?? form.dataset[request.status === 413 ? "refused" : "failed"];
    alert.hidden = false;
  };
  request.open("POST", location.href);
  request.setRequestHeader("Accept", "application/json");
  request.responseType = "json";
  request.send(new FormData(form));
  addEventListener("beforeunload", warn);
  [alert.hidden, bar.hidden, button.disabled] = [true, false, true];
}

async function follow(box) {
  const response = await fetch(location.href, { headers: { Accept: "application/json" } }).catch(() => null);
  if (response?.redirected || response?.status === 404) return location.reload();
  const progress = response?.ok && (await response.json().catch(() => null));
  if (progress) {
    if (progress.state !== box.dataset.state) return location.reload();
    const [status, bar] = [box.querySelector("[role=status]"), box.querySelector("progress")];
    if (status.textContent !== progress.doing) status.textContent = progress.doing;
    box.querySelector("[data-count]").textContent = progress.total ? `${progress.done} / ${progress.total}` : "";
    if (progress.total) Object.assign(bar, { max: progress.total, value: progress.done });
    else bar.removeAttribute("value");
  }
  setTimeout(follow, POLL_MS, box);
}

const form = document.querySelector("#import");
if (form) {
  showFittingFields(form);
  form.addEventListener("change", () => showFittingFields(form));
  form.elements.files.addEventListener("change", ({ target }) => checkSize(target));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form);
  });
}

const box = document.querySelector("#progress");
if (box) setTimeout(follow, POLL_MS, box);
