// The buttons, and the state of the run. Rows go only when the user says so.

import { ask, byId, counted, isolated, make, notify, setText } from "./dom.js";
import { download } from "./download.js";
import { connectForm, gather, inputsOf, samples, signature } from "./form.js";
import { drawHistogram } from "./histogram.js";
import { connect, startRun } from "./run.js";
import { readFeed } from "./server.js";
import { claim } from "./store.js";
import { connectTable, drawTable, resetView, shownRows } from "./table.js";
import * as work from "./work.js";

const REDRAW_MS = 250;
const IDLE_SHARE = 8; // the page rests this many times as long as it draws
const BROKEN = ["Connection lost", "Server not answering"];
let state = "", stop = null, isBusy = false, timer;

function drawCounts() {
  const counts = { firm: 0, check: 0, "no date": 0, failed: 0, decided: 0, "not done": 0 };
  for (const { status } of work.rows) counts[status] += 1;
  const [total, left] = [work.rows.length, work.notDone().length];
  const words = { firm: "firm", check: "to check", "no date": "with no date", failed: "failed", decided: "decided by you" };
  const parts = Object.keys(words).filter((status) => counts[status]).map((status) => `${counts[status].toLocaleString("en")} ${words[status]}`);
  setText("counts", [`${(total - left).toLocaleString("en")} of ${total.toLocaleString("en")} done`, ...parts].join(" · "));
  Object.assign(byId("progress"), { max: total || 1, value: total - left });
}

function drawButtons() {
  const [isIdle, hasMore] = [!stop && !isBusy, work.notDone().length > 0];
  byId("start").disabled = byId("samples").disabled = !isIdle;
  byId("stop").hidden = !stop;
  byId("continue").hidden = !(isIdle && hasMore);
  byId("continue").textContent = BROKEN.includes(state) ? "Reconnect and continue" : "Continue";
  byId("retry").hidden = !(isIdle && work.worthRetrying().length);
  byId("clear").hidden = !isIdle;
}

function draw() {
  byId("results").hidden = !work.rows.length;
  setText("state", work.rows.length ? state : "");
  drawCounts();
  drawButtons();
  drawTable(work.rows);
  drawHistogram(shownRows(), draw);
}

function drawLeftOut() {
  const { leftOut } = work.run;
  byId("left-out").hidden = !leftOut.length;
  byId("left-out").firstChild.textContent = `${counted(leftOut.length, "line")} taken as a title or heading, and not dated`;
  byId("left-out").lastChild.replaceChildren(...leftOut.map((line) => make("li", {}, isolated(line))));
}

function drawHosts(hosts = {}) {
  const names = Object.entries(hosts).map(([host, count]) => `${host} (${counted(count, "URL")})`);
  byId("hosts").hidden = !names.length;
  byId("hosts").textContent = `Waiting for ${names.join(", ")}`;
}

/** Rows are saved and drawn in batches, since thousands can arrive in a second. */
function tick() {
  const start = performance.now();
  work.save();
  draw();
  if (stop) timer = setTimeout(tick, Math.max(REDRAW_MS, IDLE_SHARE * (performance.now() - start)));
}

// On a heading, and not on a button, the space bar only scrolls.
const focusResults = () => byId("heading").focus({ preventScroll: byId("results").getBoundingClientRect().top < innerHeight });

function onEnd(ending, problem) {
  const hadFocus = document.activeElement === byId("stop");
  [stop, state] = [null, ending];
  clearTimeout(timer);
  tick();
  drawHosts();
  if (problem) notify(problem);
  if (hadFocus) focusResults();
}

/** Have the server take a run of `count` inputs. Only then does `prepare` change anything, and give the rows to do. */
async function begin(count, prepare) {
  const connection = await connect();
  const most = connection.limits.urls_per_run;
  if (count > most) {
    connection.socket.close();
    throw new Error(`A run takes at most ${counted(most, "URL")} on this server. Split the list, or use the trafilatura-dates command.`);
  }
  stop = startRun(connection, prepare(), { onRow: work.receive, onHosts: drawHosts, onEnd });
  state = "Running";
  drawLeftOut();
  tick();
  focusResults();
}

const redo = (rows) => begin(rows.length, () => rows);

function beginWith(next, isAdded) {
  const count = isAdded ? work.notDone().length + work.unknown(next.inputs).length : next.inputs.length;
  return begin(count, () => {
    if (isAdded) work.extend(next);
    else work.replace(next);
    resetView();
    return work.notDone();
  });
}

async function offer(next) {
  if (!work.rows.length) return beginWith(next, false);
  const added = work.unknown(next.inputs).length;
  const answers = { ...(added && { add: `Add ${counted(added, "new row")}` }), replace: "Replace them" };
  const answer = await ask(`You have ${counted(work.rows.length, "row")} already. What should happen to them?`, answers);
  if (answer) await beginWith(next, answer === "add");
}

async function start() {
  const isSameRun = work.run.signature === signature() && work.notDone().length > 0;
  return isSameRun ? redo(work.notDone()) : offer(await gather());
}

async function clear() {
  if (!(await ask(`Delete all ${counted(work.rows.length, "row")}, with your decisions?`, { yes: "Delete them" }))) return;
  await work.replace();
  byId("urls").focus();
}

async function followFeed({ input }) {
  const inputs = inputsOf(input.name, await readFeed(input.name)).map((listed) => ({ ...listed, options: input.options }));
  return beginWith({ inputs }, true);
}

/** Run one action at a time, and show why it failed. */
const acting = (action) => async (argument) => {
  if (stop || isBusy) return notify("Wait for the run to end, or stop it first.");
  notify();
  isBusy = true;
  drawButtons();
  try {
    await action(argument);
  } catch (error) {
    notify(error.message);
  }
  isBusy = false;
  draw();
};

byId("inputs").onsubmit = (event) => {
  event.preventDefault();
  acting(start)();
};
byId("stop").onclick = () => stop?.();
byId("continue").onclick = acting(() => redo(work.notDone()));
byId("retry").onclick = acting(() => redo(work.worthRetrying()));
byId("clear").onclick = acting(clear);
for (const button of document.querySelectorAll("[data-download]")) {
  button.onclick = () => download(byId("scope").value === "shown" ? shownRows() : work.rows, button.dataset.download);
}
addEventListener("pagehide", work.save);
claim(() => {
  stop?.();
  byId("inputs").inert = byId("results").inert = true;
  notify("Your work is now open in another tab. Reload this one to go on here.");
});
connectTable({ redraw: draw, followFeed: acting(followFeed) });
byId("samples").disabled = true;
await Promise.all([work.restore(), connectForm()]);
byId("samples").onclick = acting(async () => offer(await samples()));
state = work.notDone().length ? "Paused" : "Done";
drawLeftOut();
draw();
