// Follows the server: the count of decisions, a build's progress, and changes made elsewhere.

import { unsaved } from "./deciding.js";
import { $, $$, fetchText, post, refresh, toast } from "./page.js";

const panel = $("#progress");
let version = $("main").dataset.version;
let build;
let running = false;
let changes = 0; // made in this tab; an answer that was asked for before one is stale
let timer;

function show({ pending, queues, rebuild }) {
  $("#pending").textContent = pending ? `${pending.toLocaleString("en")} not built yet` : "Decisions";
  $("#rebuild").classList.toggle("due", pending > 0);
  for (const tab of $$("#queues a")) {
    $(".count", tab).textContent = (queues[tab.pathname.split("/").pop()] ?? 0).toLocaleString("en");
  }
  if (!running && rebuild.state !== "running") return;
  running = rebuild.state === "running";
  const failed = rebuild.state === "failed";
  panel.hidden = false;
  panel.dataset.state = rebuild.state;
  panel.classList.toggle("bad", failed);
  $("#rebuild").disabled = running;
  Object.assign($("progress", panel), { max: rebuild.steps, value: rebuild.step, hidden: !running });
  const outcome = failed ? "The build failed. The last build is still shown." : "The build is done, and shown.";
  $("[role=status]", panel).textContent = running ? `${rebuild.doing} …` : outcome;
  $("button", panel).hidden = running;
  $("pre", panel).textContent = rebuild.log;
  $("details", panel).hidden = !rebuild.log;
  if (failed) $("details", panel).open = true;
}

async function poll() {
  clearTimeout(timer);
  const before = changes;
  const status = !document.hidden && (await fetchText("/status").then(JSON.parse, () => null));
  if (status?.rebuild && before === changes && !unsaved) {
    show(status);
    // A query being typed or a tree that was unfolded would be lost.
    const busy = $("dialog[open], [data-keep], main input:focus");
    if (status.version !== version && !busy) {
      const restarts = $("#review") && build && status.build !== build;
      version = status.version;
      await refresh(restarts ? location.pathname : location.href).catch(() => {});
    }
    if (!busy) build = status.build;
  }
  clearTimeout(timer);
  timer = setTimeout(poll, running ? 400 : 2000);
}

document.addEventListener("decided", ({ detail: { status } }) => {
  changes += 1;
  // If the file had changed elsewhere before this decision, the next look shows that too.
  if (status.before === version) version = status.version;
  show(status);
});
document.addEventListener("visibilitychange", poll);
$("button", panel).addEventListener("click", () => (panel.hidden = true));
$("#rebuild").addEventListener("click", () => {
  changes += 1;
  post("/rebuild", {}).then(show).then(poll).catch(toast);
});
poll();
