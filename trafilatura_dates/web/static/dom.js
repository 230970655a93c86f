// Elements are built here and never from markup, so text from pages and URLs stays text.

export const byId = (id) => document.getElementById(id);
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.replace(/^[a-z](?=[a-z]*[ :])/, (letter) => letter.toUpperCase()); // and no file's name

export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export function button(label, onclick, attributes = {}) {
  return Object.assign(make("button", { type: "button", ...attributes }, label), { onclick });
}

/** Isolate foreign text, so that a right-to-left script keeps its order and does not turn ours. */
export const isolated = (text) => make("bdi", {}, String(text));

/** A sentence with each of its quotations isolated. */
export const withQuotes = (sentence) =>
  sentence.split(/(?<=^| )"(.*?)"(?=[ .,]|$)/).flatMap((part, at) => (at % 2 ? ["“", isolated(part), "”"] : [part]));

/** Live regions speak each time that they are written to. */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function notify(problem = "") {
  setText("notice-text", capital(problem));
  byId("notice").hidden = !problem;
}

/** Ask a question, and return the key of the answer; "" if it is cancelled, which is the default. */
export function ask(question, answers) {
  const dialog = byId("question");
  byId("question-text").textContent = question;
  const choices = Object.entries(answers).map(([value, label]) => make("button", { value }, label));
  dialog.querySelector(".actions").replaceChildren(make("button", { value: "", autofocus: "" }, "Cancel"), ...choices);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
