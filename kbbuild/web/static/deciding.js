// Sends decisions, one after another, and remembers how to undo them.

import { complete } from "./complete.js";
import { $, announce, isTyping, post, toast } from "./page.js";

const KEPT = 200;
let line = Promise.resolve();
export let unsaved = 0;

// Keys may come faster than the answers, and their order matters.
function inTurn(work) {
  unsaved += 1;
  const done = line.then(work).finally(() => (unsaved -= 1));
  line = done.catch(() => {});
  return done;
}

const undos = () => JSON.parse(sessionStorage.getItem("undo") ?? "[]");
const keep = (entries) => sessionStorage.setItem("undo", JSON.stringify(entries.slice(-KEPT)));

function words(rows) {
  const [{ subject, action, value }] = rows;
  const first = `${subject}: ${action.replaceAll("_", " ")} ${value.slice(0, 60)}`.trim();
  return rows.length > 1 ? `${first}, and ${rows.length - 1} more` : first;
}

// `item` is the key of the suggestion that the change answers, if any.
export function decide(change, item) {
  return inTurn(async () => {
    const { undo, status } = await post("/decisions", change);
    const [added, removed] = [undo.withdraw, undo.add];
    const said = [];
    if (added.length) said.push(`Saved “${words(added)}”.`);
    if (removed.length) said.push(`${added.length ? "It replaces" : "Withdrew"} “${words(removed)}”.`);
    if (said.length) keep([...undos(), { undo, item }]);
    toast(said.join(" ") || "Nothing needed to change.", said.length > 0);
    announce("decided", { status, item, change });
  });
}

function undoLast() {
  return inTurn(async () => {
    const last = undos().pop();
    if (!last) return toast("There is nothing to undo in this tab.");
    keep(undos().slice(0, -1));
    const { status } = await post("/decisions", last.undo);
    toast(`Undid ${last.undo.withdraw.length ? `“${words(last.undo.withdraw)}”` : "the withdrawal"}.`);
    announce("decided", { status, item: last.item, undone: true });
  }).catch(toast);
}

const dialog = $("#dialog");
const fields = $("form", dialog).elements;
const takes = () => fields.action.selectedOptions[0].dataset.takes;
const currentItem = () => $(".queue [aria-current]")?.dataset.item;
let asked; // subject and action; maybe a value to start from, and what a change also decides

function fitDialog() {
  const { meaning } = fields.action.selectedOptions[0].dataset;
  $("#dialog-meaning").textContent = meaning.replace(/the subject/i, () => `“${asked.shown ?? asked.subject}”`);
  $("#dialog-value").hidden = takes() === "nothing";
  $("#dialog-language").hidden = !["label", "text"].includes(takes());
  fields.value.rows = takes() === "text" ? 4 : 1;
}

function ask(question) {
  $("form", dialog).reset();
  asked = question;
  $("#dialog-subject").textContent = question.shown ?? question.subject;
  $("#dialog-problem").textContent = "";
  fields.action.value = question.action;
  fields.value.value = question.value ?? "";
  fitDialog();
  dialog.showModal();
  fields.value.focus();
  fields.value.select();
}

async function save(event) {
  event.preventDefault();
  const given = (name, box) => ($(box).hidden ? "" : fields[name].value);
  const decision = {
    subject: asked.subject,
    action: fields.action.value,
    value: given("value", "#dialog-value"),
    language: given("language", "#dialog-language"),
    note: fields.note.value,
  };
  const changed = decision.action !== asked.action || decision.value !== asked.value;
  try {
    await decide({ add: [decision, ...(changed ? (asked.instead ?? []) : [])] }, currentItem());
    dialog.close();
  } catch (error) {
    $("#dialog-problem").textContent = error.message;
  }
}

complete(
  fields.value,
  () => (["concept", "label", "category"].includes(takes()) ? { kind: takes(), subject: asked.subject } : null),
  (option) => (fields.value.value = option.value),
);
fields.value.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  $("form", dialog).requestSubmit();
});
fields.action.addEventListener("change", fitDialog);
$("form", dialog).addEventListener("submit", save);
$("#dialog-cancel").addEventListener("click", () => dialog.close());
$("#toast button").addEventListener("click", undoLast);

document.addEventListener("click", ({ target }) => {
  const { change, ask: question } = target.closest("button")?.dataset ?? {};
  if (change) decide(JSON.parse(change), currentItem()).catch(toast);
  if (question) ask(JSON.parse(question));
});

document.addEventListener("keydown", (event) => {
  if (isTyping(event) || event.repeat || !/^[a-z]$/.test(event.key)) return;
  const button = $(`main [data-key="${event.key}"]`);
  if (event.key === "u") undoLast();
  if (button) {
    event.preventDefault();
    button.click();
  }
});

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
