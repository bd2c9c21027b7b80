// Moves through a review queue. The next cards are fetched while this one is being read.

import { decide, unsaved } from "./deciding.js";
import { $, $$, fetchText, isTyping, refresh, toast } from "./page.js";

const AHEAD = 2;
const cards = new Map();
const answers = new WeakSet();
const rows = () => $$(".queue [data-item]");
const current = () => $(".queue [aria-current]");
const rowOf = (key) => rows().find((row) => row.dataset.item === key);
let leaving = null; // the address of the queue's next stretch, once this one is used up

function card(row) {
  const key = row.dataset.item;
  if (!cards.has(key)) cards.set(key, fetchText(`/review/${$("#review").dataset.queue}/${key}`));
  return cards.get(key);
}

function lookAhead() {
  const at = rows().indexOf(current());
  for (const row of rows().slice(at + 1, at + 1 + AHEAD)) card(row).catch(() => cards.delete(row.dataset.item));
}

async function show(row) {
  const box = $("#card");
  if (row !== current()) {
    // While the new card is on its way, the old one's keys must act on the new suggestion.
    const correction = JSON.parse(row.dataset.correction);
    for (const { dataset } of $$("[data-ask]", box)) {
      const edit = { subject: correction.subject, action: JSON.parse(dataset.ask).action };
      dataset.ask = JSON.stringify(dataset.key === "x" ? correction : edit);
    }
    current().ariaCurrent = null;
    row.ariaCurrent = true;
    const side = row.closest(".side");
    side.scrollTop = row.offsetTop - side.clientHeight / 3;
  }
  history.replaceState(null, "", row.href);
  try {
    const markup = await card(row);
    if (row !== current()) return;
    const focused = $$("a, button", box).indexOf(document.activeElement);
    box.innerHTML = markup;
    $$("a, button", box)[focused]?.focus({ preventScroll: true });
    lookAhead();
  } catch (error) {
    cards.delete(row.dataset.item);
    toast(error);
  }
}

function step(by) {
  const next = rows()[rows().indexOf(current()) + by];
  if (next) return show(next);
  const { more } = $("#review").dataset;
  if (by > 0 && (more || current().className)) leaving = more ? `?at=${more}` : location.pathname;
  if (leaving && !unsaved) refresh(leaving);
}

function answer(verdict) {
  const row = current();
  const before = row.className;
  row.className = verdict;
  cards.delete(row.dataset.item);
  const change = { add: [JSON.parse(row.dataset[verdict])] };
  answers.add(change);
  decide(change, row.dataset.item).then(
    () => leaving && !unsaved && refresh(leaving),
    (error) => {
      row.className = before;
      leaving = null;
      show(row);
      toast(error);
    },
  );
  step(1);
}

document.addEventListener("decided", ({ detail: { item, change, undone } }) => {
  const row = $("#review") && rowOf(item);
  if (!row || $("main > .notice")) {
    refresh($("#review") && item ? `?at=${item}` : location.href);
    return;
  }
  const [decision] = change?.add ?? [];
  if (answers.has(change)) return; // `answer` has moved on already
  cards.clear();
  row.className = decision ? "edited" : "";
  if (undone) leaving = null;
  if (row === current() && decision?.action === "merge") step(1);
  else show(undone ? row : current());
});

document.addEventListener("refreshed", () => {
  cards.clear();
  leaving = null;
  if ($("#review")) lookAhead();
});

document.addEventListener("click", (event) => {
  const { answer: verdict, item } = event.target.closest("a, button")?.dataset ?? {};
  if (verdict && !leaving) answer(verdict);
  if (item && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    show(rowOf(item));
  }
});

document.addEventListener("keydown", (event) => {
  if (!$("#review") || isTyping(event) || leaving) return;
  const moves = { j: 1, k: -1 };
  const verdicts = { a: "yes", r: "no" };
  if (event.key in moves) step(moves[event.key]);
  if (event.key in verdicts && !event.repeat) answer(verdicts[event.key]);
  if (event.key === "o") $("#card .claim a")?.click();
});

if ($("#review")) lookAhead();
