/** Say so when a link points at a sentence that has since been edited away. */

import "./video.js";

const notice = document.getElementById("sentence-gone");

function checkTarget() {
  const anchor = location.hash.slice(1);
  notice.hidden = !anchor.startsWith("s-") || document.getElementById(anchor) !== null;
  if (!notice.hidden) notice.scrollIntoView();
}

addEventListener("hashchange", checkTarget);
checkTarget();
