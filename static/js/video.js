/** A lesson's videos. Nothing comes from their host until one is tapped. */

import { keepMark } from "./lms/mark.js";

const lesson = document.querySelector(".lesson .prose");

/** @param {HTMLElement} video @param {number} second */
function play(video, second) {
  const link = video.querySelector("a");
  const { player } = link.dataset;
  video.querySelector("iframe, video")?.remove();
  const screen = player ? frame(player, second) : file(link, second);
  screen.title = link.dataset.title ?? link.querySelector("strong").textContent;
  link.hidden = true;
  video.append(screen);
  screen.focus({ preventScroll: true });
}

function frame(player, second) {
  return Object.assign(document.createElement("iframe"), {
    // YouTube reads the one time and Vimeo the other.
    src: `${player}&autoplay=1&start=${second}#t=${second}s`,
    allow: "autoplay; encrypted-media; fullscreen; picture-in-picture",
    // YouTube refuses to play for a site that doesn't name itself.
    referrerPolicy: "strict-origin",
    sandbox: "allow-scripts allow-same-origin allow-presentation allow-popups allow-popups-to-escape-sandbox",
  });
}

function file(link, second) {
  const src = `${link.href.split("#")[0]}#t=${second}`;
  return Object.assign(document.createElement("video"), { src, controls: true, autoplay: true, playsInline: true });
}

/** The video that a place in the transcript belongs to, which then stays in view above it. */
function follow(place) {
  const videos = [...lesson.querySelectorAll(".video")];
  const isBefore = (video) => place && video.compareDocumentPosition(place) & Node.DOCUMENT_POSITION_FOLLOWING;
  const own = videos.filter(isBefore).pop() ?? videos[0];
  for (const video of videos) video.classList.toggle("followed", video === own);
  return own;
}

/** Arriving by a citation is no tap on the video, so the video only gets ready. */
function cue(address) {
  const time = address.searchParams.get("t");
  if (!/^\d{1,7}$/.test(time)) return;
  const second = Number(time);
  const video = follow(document.getElementById(address.hash.slice(1)));
  if (!video) return;
  const link = video.querySelector("a");
  if (link.hidden) return play(video, second);
  const label = link.querySelector("strong");
  link.dataset.title ??= label.textContent;
  link.dataset.start = second;
  label.textContent = link.dataset.from.replace("{time}", clock(second));
}

function clock(second) {
  const [hours, minutes] = [Math.floor(second / 3600), Math.floor(second / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(second % 60)}`;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches(".lesson .video > a")) {
    event.preventDefault();
    play(link.parentElement, Number(link.dataset.start));
  } else if (link.matches(".lesson a.location")) {
    event.preventDefault();
    play(follow(link), Number(link.dataset.second));
  } else if (link.pathname === location.pathname && link.hash.startsWith("#s-")) {
    link.href = keepMark(link.href);
    // With the same query the browser only scrolls, so the chat and the player stay as they are.
    history.replaceState(history.state, "", `${link.pathname}${link.search}${location.hash}`);
    cue(new URL(link.href));
  }
});
cue(new URL(location.href));
