// Sets each page up. Browsing needs no script; this adds completion, folding, keys and deciding.

import { complete } from "./complete.js";
import { $, $$, fetchText, isTyping, toast } from "./page.js";

const search = $("#search");
complete(search, () => ({}), (option) => location.assign(option.url));

function arrange() {
  for (const drawing of $$(".drawing")) {
    if (drawing.dataset.links) linkLabels(drawing, new Map(JSON.parse(drawing.dataset.links)));
    if ("centred" in drawing.dataset) drawing.scrollLeft = (drawing.scrollWidth - drawing.clientWidth) / 2;
  }
  const current = $(".tree.side [aria-current]");
  if (current) current.closest(".side").scrollTop = current.offsetTop - innerHeight / 2;
}

// The figures are the report's, which has no links. The page's lists offer the same by keyboard.
function linkLabels(drawing, urls) {
  for (const label of $$("svg title, svg text", drawing)) {
    const url = urls.get(label.textContent) ?? urls.get(label.textContent.replace(/(: [\d,]+| \(\d+\))$/, ""));
    const shape = label.tagName === "title" ? label.parentNode : label;
    if (url && shape.tagName !== "svg") shape.dataset.url = url;
  }
}

async function fold(button) {
  const open = button.ariaExpanded !== "true";
  const item = button.parentNode;
  button.ariaExpanded = open;
  if (open && !$("ul", item)) {
    const branch = await fetchText(button.dataset.branch);
    if (!$("ul", item)) item.insertAdjacentHTML("beforeend", branch);
  }
}

document.addEventListener("click", ({ target }) => {
  const shape = target.closest("[data-url]");
  if (shape) location.assign(shape.dataset.url);
  if (target.matches(".fold")) fold(target).catch(toast);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && $("#query")) {
    $("#query").requestSubmit();
  } else if (event.key === "/" && !isTyping(event)) {
    event.preventDefault();
    search.focus();
  }
});

document.addEventListener("refreshed", arrange);
arrange();
if ("curator" in document.body.dataset) {
  await import("./reviewing.js");
  await import("./status.js");
}
document.body.dataset.ready = "";
