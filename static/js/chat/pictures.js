/** A message's pictures: shrinking one on the device, and showing it before and after it is sent. */

import { stamp } from "./parts.js";

/** @typedef {string} Picture A JPEG in base64, so that it can be stored like any text. */

// The server keeps no more than this.
const MOST_PIXELS = 2_100_000;
const LONGEST_SIDE = 4096;
const QUALITY = 0.85;

/** Upright, small and without metadata. It rejects what the browser can't open.
 * @param {Blob} file @returns {Promise<Picture>} */
export async function shrink(file) {
  const bitmap = await createImageBitmap(file);
  const { width, height } = bitmap;
  const scale = Math.min(Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height), 1);
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(Math.floor(width * scale), 1);
  canvas.height = Math.max(Math.floor(height * scale), 1);
  const context = canvas.getContext("2d");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return canvas.toDataURL("image/jpeg", QUALITY).split(",")[1];
}

/** @param {Picture} picture */
export function blobOf(picture) {
  const bytes = Uint8Array.from(atob(picture), (character) => character.charCodeAt(0));
  return new Blob([bytes], { type: "image/jpeg" });
}

/** Drawn on a canvas, since the page's policy lets in no image that isn't from the site.
 * @param {Picture} picture @param {() => void} [onRemove] @returns {HTMLElement} */
export function previewOf(picture, onRemove) {
  const { root, canvas, remove } = stamp("preview");
  createImageBitmap(blobOf(picture)).then((bitmap) => {
    const side = Math.min(bitmap.width, bitmap.height);
    const left = (bitmap.width - side) / 2;
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(bitmap, left, 0, side, side, 0, 0, canvas.width, canvas.height);
    bitmap.close();
  });
  if (onRemove) remove.addEventListener("click", onRemove);
  else remove.remove();
  return root;
}

/** @param {{url: string}} picture One that the server has. @returns {HTMLElement} */
export function linkTo({ url }) {
  const { root, image } = stamp("picture");
  root.href = image.src = url;
  return root;
}
