/** Say so if answers were given on this device that never reached the server. */

import { unsentAnswers } from "./autosave.js";

const notice = document.querySelector("[data-unsent]");
const unsent = unsentAnswers(notice.dataset.unsent);

notice.hidden = unsent.names("").length === 0;
for (const number of unsent.names("")) unsent.remove(number);
