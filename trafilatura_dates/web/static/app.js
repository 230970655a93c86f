// The form, and the state of the current run.

import { byId } from "./dom.js";
import { download } from "./download.js";
import { drawHistogram } from "./histogram.js";
import { readInputs, readSamples } from "./inputs.js";
import { startRun } from "./run.js";
import { connectTable, drawTable } from "./table.js";

const REDRAW_MS = 250;
let rows = [], total = 0, started = 0, finished = 0, stop = null, timer;

function draw() {
  const failed = rows.filter(({ record }) => record.error).length;
  const seconds = ((finished || performance.now()) - started) / 1000;
  byId("counts").textContent = `${rows.length} of ${total} · ${failed} failed · ${seconds.toFixed(1)} s`;
  Object.assign(byId("progress"), { max: total, value: rows.length });
  drawHistogram(drawTable(rows));
}

function notify(problem) {
  byId("notice").textContent = problem ? problem[0].toUpperCase() + problem.slice(1) : "";
  byId("notice").hidden = !problem;
}

function setBusy(busy) {
  const stopHadFocus = document.activeElement === byId("stop");
  byId("start").disabled = byId("samples").disabled = busy;
  byId("stop").disabled = !stop;
  if (stop) byId("stop").focus();
  else if (stopHadFocus) byId("start").focus();
}

function end(state, problem) {
  [stop, finished] = [null, performance.now()];
  clearInterval(timer);
  draw();
  byId("state").textContent = state;
  notify(problem);
  setBusy(false);
}

async function start(reading) {
  notify();
  setBusy(true);
  try {
    const inputs = await reading;
    if (!inputs.length) throw new Error("Paste some URLs or choose a file first.");
    [rows, total, started, finished] = [[], inputs.length, performance.now(), 0];
    stop = startRun(inputs, (row) => rows.push(row), end);
  } catch (error) {
    notify(error instanceof TypeError ? "The server cannot be reached." : error.message);
    return setBusy(false);
  }
  byId("state").textContent = "Running";
  byId("results").hidden = false;
  // Rows are drawn in batches, since thousands can arrive in a second.
  timer = setInterval(draw, REDRAW_MS);
  draw();
  setBusy(true);
}

byId("inputs").onsubmit = (event) => {
  event.preventDefault();
  start(readInputs(byId("urls").value, [...byId("files").files]));
};
byId("samples").onclick = () => start(readSamples());
byId("stop").onclick = () => stop?.();
for (const format of ["csv", "jsonl"]) byId(format).onclick = () => download(rows, format);
connectTable(draw);
