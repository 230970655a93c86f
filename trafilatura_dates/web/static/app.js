// The buttons, and the state of the run. Rows go only when the user says so.

import { agreesToAll, checkAll, doubtfulRows } from "./archive.js";
import { ask, byId, counted, notify, setText } from "./dom.js";
import { connectDownloads, drawScopes } from "./download.js";
import { chosenDocuments, connectForm, gather, samples } from "./form.js";
import { drawHistogram } from "./histogram.js";
import { checkedOptions } from "./options.js";
import { drawCounts, drawHosts, drawRun } from "./progress.js";
import { changeFor, changeToGoOn } from "./questions.js";
import { connect, startRun } from "./run.js";
import { FILE_CHANGED, readFeed } from "./server.js";
import { looseSource } from "./sources.js";
import { claim } from "./store.js";
import { connectTable, drawTable, resetView, showPeriod, shownRows } from "./table.js";
import * as work from "./work.js";

const REDRAW_MS = 250;
const IDLE_SHARE = 8; // the page rests this many times as long as it draws
const BROKEN = ["Connection lost", "Server not answering"];
let state = "", stop = null, batch = null, isBusy = false, timer;

function drawButtons() {
  const [isIdle, hasMore] = [!stop && !isBusy, work.notDone().length > 0];
  byId("start").disabled = byId("samples").disabled = !isIdle;
  byId("stop").hidden = !stop;
  byId("continue").hidden = !(isIdle && hasMore);
  byId("continue").textContent = BROKEN.includes(state) ? "Reconnect and continue" : "Continue";
  byId("retry").hidden = !(isIdle && work.worthRetrying().length);
  byId("check-all").hidden = !(isIdle && doubtfulRows().length);
  byId("clear").disabled = !isIdle;
}

function draw() {
  byId("results").hidden = !work.rows.length;
  setText("state", work.rows.length ? state : "");
  drawCounts(work.rows, batch);
  drawButtons();
  drawTable(work.rows);
  drawHistogram(shownRows(), showPeriod);
}

function drawNewRun() {
  drawRun(work.run);
  drawScopes();
}

/** Rows are saved and drawn in batches, since thousands can arrive in a second. */
function tick() {
  const start = performance.now();
  work.save();
  draw();
  if (stop) timer = setTimeout(tick, Math.max(REDRAW_MS, IDLE_SHARE * (performance.now() - start)));
}

// On a heading, and not on a button, the space bar only scrolls.
const focusResults = () => byId("heading").focus({ preventScroll: true });

function onEnd(ending, problem) {
  const hadFocus = document.activeElement === byId("stop");
  [stop, batch, state] = [null, null, ending];
  clearTimeout(timer);
  tick();
  drawHosts();
  if (problem) notify(problem);
  if (hadFocus) focusResults();
}

function onRow(row, answer) {
  work.receive(row, answer);
  if (batch) batch.done += 1;
}

/** Have the server take the run. Only then is the change made, so that a refusal costs nothing. */
async function begin(change, { isRetry, isNew } = {}) {
  if (!change) return;
  const [plan, how] = change;
  const connection = await connect();
  const most = connection.limits.urls_per_run;
  if (work.countToDo(plan.inputs, how.again) + (isRetry && !how.again ? work.worthRetrying().length : 0) > most) {
    connection.socket.close();
    throw new Error(`A run takes at most ${counted(most, "URL")} on this server. Split the list, or use the trafilatura-dates command.`);
  }
  const mended = new Set(work.unreadSources());
  work.apply(plan, how);
  const retries = isRetry && !how.again;
  const rows = retries ? [...work.worthRetrying(), ...work.notDone().filter(({ input }) => mended.has(input.source))] : work.notDone();
  batch = retries ? { verb: "tried again", done: 0, total: rows.length } : null;
  stop = startRun(connection, rows, { onRow, onHosts: drawHosts, onEnd });
  state = "Running";
  if (isNew) resetView();
  drawNewRun();
  tick();
  focusResults();
  if (isNew) byId("results").scrollIntoView();
}

async function startWith(gatherSources) {
  const options = await checkedOptions();
  const sources = await gatherSources();
  const stale = sources.filter(({ version }) => version === FILE_CHANGED).map(({ name }) => name);
  if (stale.length) notify(`Moved or changed since you chose it: ${stale.join(", ")}. Choose it again, and press Start.`);
  await begin(await changeFor(sources, options), { isNew: true });
}

/** A document that could not be read, and has been chosen again since, is mended on the way. */
async function goOn(how) {
  const [options, unread] = [await checkedOptions(), work.unreadSources()];
  const mended = unread.length ? (await chosenDocuments()).filter(({ id }) => unread.includes(id)) : [];
  await begin(await changeToGoOn(mended, options), how);
}

async function followFeed({ input }) {
  const options = await checkedOptions();
  await begin(await changeToGoOn([looseSource(input.name, await readFeed(input.name))], options), { isNew: true });
}

async function checkDoubtful() {
  const rows = doubtfulRows();
  if (!(await agreesToAll(rows))) return;
  const checks = (batch = { verb: "checked in the archive", done: 0, total: rows.length });
  stop = checkAll(rows, { onRow: () => (checks.done += 1), onEnd: (ending, problem) => onEnd(work.notDone().length ? "Paused" : ending, problem) });
  state = "Asking the archive";
  tick();
  focusResults();
}

async function clear() {
  if (!(await ask(`Delete all ${counted(work.rows.length, "row")}, with your decisions?`, { yes: "Delete them" }))) return;
  await work.clear();
  byId("urls").focus();
}

/** Run one action at a time, and show why it failed. */
const acting = (action) => async (argument) => {
  // Buttons change places when one is pressed, so the second click of a double click would land on another.
  if (argument?.detail > 1) return focusResults();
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
  acting(() => startWith(gather))();
};
byId("stop").onclick = (event) => event.detail > 1 || stop?.();
byId("continue").onclick = acting(() => goOn());
byId("retry").onclick = acting(() => goOn({ isRetry: true }));
byId("check-all").onclick = acting(checkDoubtful);
byId("clear").onclick = acting(clear);
byId("dismiss").onclick = () => notify();
addEventListener("pagehide", work.save);
addEventListener("resize", () => drawHistogram(shownRows(), showPeriod));
claim(() => {
  stop?.();
  byId("inputs").inert = byId("results").inert = true;
  notify("Your work is now open in another tab. Reload this one to go on here.");
});
connectTable({ redraw: draw, followFeed: acting(followFeed) });
connectDownloads();
byId("samples").disabled = true;
await Promise.all([work.restore(), connectForm()]);
byId("samples").onclick = acting(() => startWith(samples));
state = work.notDone().length ? "Paused" : "Done";
drawNewRun();
draw();
