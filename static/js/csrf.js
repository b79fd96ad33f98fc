/** A form's CSRF token. The cookie is newer than the page if the student signed in again in another tab.
 * @param {HTMLFormElement} form @returns {string} */
export function csrfToken(form) {
  const name = `${document.body.dataset.cookiePrefix ?? ""}csrftoken`;
  const cookie = document.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1];
  return cookie ?? form.elements.csrfmiddlewaretoken.value;
}
