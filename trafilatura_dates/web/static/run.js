// One run over a WebSocket. It never has more inputs waiting than the server's window.

import { failedRow } from "./records.js";

const CHUNK = 50;

function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Start a run, and return the function that stops it. `onEnd` gets a state and, if it went wrong, why. */
export function startRun(inputs, onRow, onEnd) {
  const address = new URL("ws", location.href);
  address.protocol = location.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
  const positions = []; // in `inputs`, of each input that the server was sent
  let limits, next = 0, waiting = 0, pagesWaiting = 0, sending = false, ended = false;

  function end(state, problem) {
    if (ended) return;
    ended = true;
    socket.close();
    onEnd(state, problem);
  }

  async function sendPage({ name, blob }) {
    const largest = Math.floor(limits.message_bytes * 0.74); // base64 takes a third more
    if (blob.size > largest) throw new Error(`an upload takes at most ${(largest / 1e6).toFixed(1)} MB`);
    send({ type: "page", name, data: await toBase64(blob) });
    positions.push(next);
    pagesWaiting += 1;
  }

  async function sendMore() {
    if (sending) return;
    sending = true;
    while (!ended && next < inputs.length) {
      const input = inputs[next];
      if (input.url) {
        if (waiting + CHUNK > limits.window) break;
        const urls = [];
        for (; urls.length < CHUNK && inputs[next]?.url; next += 1) {
          urls.push(inputs[next].url);
          positions.push(next);
        }
        waiting += urls.length;
        send({ type: "urls", urls });
      } else {
        if (input.blob && pagesWaiting >= 2) break;
        const problem = input.error ?? (await sendPage(input).catch((error) => error.message));
        if (problem) onRow({ ...failedRow(input.name, problem), index: next });
        next += 1;
      }
    }
    if (next < inputs.length) sending = false;
    else send({ type: "end" });
  }

  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (ended) return;
    if (message.type === "error") return end("Refused", message.error);
    if (message.type === "done") return end("Done");
    if (message.type === "ready") {
      limits = message.limits;
      if (inputs.length > limits.urls_per_run) return end("Refused", `a run takes at most ${limits.urls_per_run} URLs`);
    } else if (message.type === "row") {
      const index = positions[message.index];
      if (inputs[index].blob) pagesWaiting -= 1;
      else waiting -= 1;
      onRow({ ...message, index });
    }
    sendMore();
  };
  socket.onclose = () => end("Connection lost", "The connection to the server was lost. The rows so far are kept.");

  return () => {
    send({ type: "stop" });
    end("Stopped");
  };
}
