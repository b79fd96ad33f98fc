/** The page of a busy site: send the same request again after a pause. */

const button = document.querySelector("[data-retry]");
// The jitter keeps a whole class from coming back in the same instant.
const timer = setTimeout(() => button.click(), button.dataset.retry * 1000 * (1 + Math.random()));

button.hidden = false;
button.addEventListener("click", () => {
  clearTimeout(timer);
  // A reload also sends a form again, with its passwords and files, which this page doesn't hold.
  if (!button.form) location.reload();
});
