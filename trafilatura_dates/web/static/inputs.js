// The form's text and files as a list of inputs: {name, url}, {name, blob} or {name, error}.

const PAGE_NAME = /\.[sx]?html?(\.gz)?$/i;
const PAGE_START = /^\s*<(!doctype|!--|\?xml|html|head|body)/i;

async function readList(body, name) {
  const response = await fetch(`page/urls?name=${encodeURIComponent(name)}`, { method: "POST", body });
  const answer = await response.json();
  if (!response.ok) throw new Error(`${name}: ${answer.error}`);
  return answer.map(([text, error]) => (error ? { name: text, error } : { name: text, url: text }));
}

export async function readInputs(text, files) {
  const lists = [text.trim() ? await readList(text, "Text area") : []];
  for (const file of files) {
    const isPage = PAGE_NAME.test(file.name) || PAGE_START.test(await file.slice(0, 500).text());
    lists.push(isPage ? [{ name: file.name, blob: file }] : await readList(file, file.name));
  }
  return lists.flat();
}

export async function readSamples() {
  const samples = await (await fetch("static/samples.json")).json();
  return Object.entries(samples).map(([name, html]) => ({ name, blob: new Blob([html]) }));
}
