/** The mark that tells a launch's page from one of an ordinary session in the same browser. */

/** @param {string} address Of this site. @returns {URL} With the mark, if this page has it. */
export function keepMark(address) {
  const url = new URL(address, location.href);
  if (new URLSearchParams(location.search).has("lti")) url.searchParams.set("lti", "1");
  return url;
}
