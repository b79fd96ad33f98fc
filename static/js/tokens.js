/** The account page, just after a token was made. */

import { copy } from "./clipboard.js";

const secret = document.getElementById("secret");
const button = document.getElementById("copy-secret");

if (secret) {
  // A reload then asks for the page, instead of posting the form again and making a second token.
  history.replaceState(null, "", location.href);
  button.addEventListener("click", async () => {
    if (await copy(secret.textContent, button)) button.textContent = button.dataset.copied;
  });
}
