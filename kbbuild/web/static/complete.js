// A list of matches under a text field, which follows what is typed.

import { $$, fetchText } from "./page.js";

// `parameters` gives those of /suggest, or null for no list; `choose` takes the chosen match.
export function complete(field, parameters, choose) {
  const list = document.getElementById(field.getAttribute("aria-controls"));
  let options = [];
  let active = -1;
  let latest = 0;

  function show(found) {
    options = found;
    list.replaceChildren(...options.map(row));
    list.hidden = !options.length;
    field.ariaExpanded = !list.hidden;
    activate(Math.min(active, options.length - 1)); // an arrow key may have come before the answer
  }

  function close() {
    latest += 1;
    show([]);
  }

  function row(option, number) {
    const item = document.createElement("li");
    Object.assign(item, { id: `${list.id}-${number}`, role: "option", textContent: option.label });
    for (const [className, textContent] of [["quiet", option.note], ["count", option.frequency?.toLocaleString("en")]]) {
      if (textContent) item.append(" ", Object.assign(document.createElement("span"), { className, textContent }));
    }
    item.addEventListener("mousedown", (event) => {
      event.preventDefault();
      close();
      choose(option);
    });
    return item;
  }

  function activate(number) {
    active = number;
    $$("li", list).forEach((item, at) => (item.ariaSelected = at === active));
    list.children[active]?.scrollIntoView({ block: "nearest" });
    field.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  async function look() {
    const given = parameters();
    const asked = (latest += 1);
    activate(-1);
    const query = new URLSearchParams({ ...given, q: field.value });
    const found = given ? await fetchText(`/suggest?${query}`).then(JSON.parse, () => []) : [];
    if (asked === latest) show(found);
  }

  field.addEventListener("input", look);
  field.addEventListener("focus", look);
  field.addEventListener("blur", close);
  field.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && options.length) {
      event.preventDefault();
      activate(((active + 1 + step + options.length + 1) % (options.length + 1)) - 1);
    } else if (event.key === "Enter" && active >= 0) {
      event.preventDefault();
      const option = options[active];
      close();
      choose(option);
    } else if (event.key === "Escape") {
      field.blur();
    }
  });
}
