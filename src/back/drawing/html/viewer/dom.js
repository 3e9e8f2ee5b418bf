// Elements. Users' text enters a page only as text nodes.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} tag @param {(Node | string)[]} children */
export function make(tag, children, className = "") {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Has a link save `content`. @param {HTMLElement} link @param {string} name @param {Blob} content */
export function offerFile(link, name, content) {
  URL.revokeObjectURL(link.getAttribute("href") ?? "");
  const href = URL.createObjectURL(content);
  Object.assign(link, { href, download: name });
  return href;
}

/** Has a button copy `text`, and say how that went. @param {HTMLElement} button @param {string} text */
export function offerCopy(button, text) {
  const label = button.textContent;
  // A page that is served without TLS has no clipboard.
  button.hidden = !navigator.clipboard;
  button.onclick = async () => {
    button.textContent = await navigator.clipboard.writeText(text).then(() => "Copied", () => "Not allowed");
    setTimeout(() => (button.textContent = label), 1500);
  };
}
