/** Links in an LMS's frame. Other sites refuse to be framed, and a new tab lacks the frame's cookies. */

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([data-leaves-frame])");
  if (top === self || !link?.protocol.startsWith("http")) return;
  link.target = link.origin === location.origin ? "_self" : "_blank";
});
