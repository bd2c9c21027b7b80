// What the other scripts share. Markup comes only from the server's templates, which escape it.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export async function fetchText(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Is `kbbuild serve` still running?");
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

export async function post(url, body) {
  const headers = { "Content-Type": "application/json" };
  return JSON.parse(await fetchText(url, { method: "POST", headers, body: JSON.stringify(body) }));
}

export function isTyping(event) {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  return modified || Boolean(event.target.closest("input, textarea, select") || $("dialog[open]"));
}

export function announce(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

// Shows the page as it is now, and keeps the focus where it was.
export async function refresh(url = location.href) {
  const response = await fetch(url, { headers: { Accept: "text/html" } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!$("main", page)) return;
  const focusable = () => $$("main a, main button, main summary");
  const focused = focusable().indexOf(document.activeElement);
  $("main").replaceWith($("main", page));
  document.title = page.title;
  history.replaceState(null, "", response.url + location.hash);
  focusable()[focused]?.focus({ preventScroll: true });
  announce("refreshed");
}

let fading;

export function toast(message, canUndo = false) {
  const box = $("#toast");
  const failed = message instanceof Error;
  $("span", box).textContent = failed ? message.message : message;
  $("button", box).hidden = !canUndo;
  box.classList.toggle("failed", failed);
  box.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => (box.hidden = true), failed ? 20000 : 7000);
}
