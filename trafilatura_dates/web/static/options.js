// The form's options: their values, their check, and the words for them.

import { byId } from "./dom.js";
import { optionProblems } from "./server.js";

const WORDS = { min_date: "earliest date", max_date: "latest date", language: "language", saved_at: "web pages saved on" };
const FIELDS = Object.keys(WORDS);

export const chosenOptions = () => Object.fromEntries(FIELDS.map((id) => [id, byId(id).value.trim()]).filter(([, value]) => value));
export const optionsInWords = (options) => FIELDS.filter((id) => options[id]).map((id) => `${WORDS[id]} ${options[id]}`).join(", ") || "no options";

/** The options that some inputs have, in words. Only a run of release 7de799e can have several sets. */
export const optionsOf = (inputs) => [...new Set([...new Set(inputs.map(({ options }) => options))].map(optionsInWords))];

function showProblem(id, problem = "") {
  byId(id).setAttribute("aria-invalid", Boolean(problem));
  byId(`${id}-problem`).textContent = problem;
}

/** Give the options, or show what is wrong beside each field and throw. */
export async function checkedOptions() {
  const options = chosenOptions();
  const problems = await optionProblems(options);
  for (const id of FIELDS) {
    if (byId(id).validity.badInput) problems[id] = "This date is not complete, or does not exist.";
    showProblem(id, problems[id]);
  }
  const wrong = FIELDS.find((id) => problems[id]);
  if (!wrong) return options;
  byId("options").open = true;
  byId(wrong).focus({ preventScroll: true });
  byId(wrong).scrollIntoView({ block: "center" });
  throw new Error("An option needs correcting first. Nothing has been changed.");
}

export function showOptions(options) {
  for (const id of FIELDS) {
    byId(id).value = options[id] ?? "";
    byId(id).dispatchEvent(new Event("input"));
  }
}

export function connectOptions(kept, onChange) {
  for (const id of FIELDS) {
    byId(id).value ||= kept[id] ?? "";
    byId(id).oninput = () => {
      showProblem(id);
      onChange();
    };
  }
  byId("options").open ||= Object.keys(chosenOptions()).length > 0;
}
