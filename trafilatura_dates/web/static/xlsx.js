// A workbook of one sheet (ECMA-376), with a frozen header and a filter. Text is written as text, never as a formula.

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";
const links = (...pairs) => `<Relationships xmlns="${PACKAGE}/relationships">${pairs.map(([type, target]) => `<Relationship Id="${type}" Type="${LINKS}/${type}" Target="${target}"/>`).join("")}</Relationships>`;
const FIXED_PARTS = {
  "[Content_Types].xml": `<Types xmlns="${PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/><Override PartName="/xl/sheet.xml" ContentType="${TYPE}.worksheet+xml"/><Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/></Types>`,
  "_rels/.rels": links(["officeDocument", "xl/workbook.xml"]),
  "xl/_rels/workbook.xml.rels": links(["worksheet", "sheet.xml"], ["styles", "styles.xml"]),
  "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${LINKS}"><sheets><sheet name="Dates" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
  // The styles are plain, a date, and bold.
  "xl/styles.xml": `<styleSheet xmlns="${MAIN}"><numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/></numFmts><fonts><font><sz val="11"/></font><font><b/><sz val="11"/></font></fonts><fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf numFmtId="164" applyNumberFormat="1"/><xf fontId="1" applyFont="1"/></cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
};
const LONGEST_TEXT = 32767;
const FULL_DAY = /^(19[1-9]|2\d\d)\d-\d\d-\d\d$/;
const [DAY, UNIX_SERIAL] = [86400000, 25569];
const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => Array(8).fill().reduce((crc) => (crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1), byte));

const letters = (column) => (column < 26 ? "" : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

function cellOf(value, place, style) {
  if (typeof value !== "string") return `<c r="${place}"${typeof value === "boolean" ? ' t="b"' : ""}><v>${Number(value)}</v></c>`;
  if (!style && FULL_DAY.test(value) && Date.parse(value)) return `<c r="${place}" s="1"><v>${Date.parse(value) / DAY + UNIX_SERIAL}</v></c>`;
  const text = value.slice(0, LONGEST_TEXT).replace(/[&<>\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, (sign) => ESCAPES[sign] ?? "\ufffd");
  return text && `<c r="${place}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
}

const rowOf = (cells, number, style = 0) => `<row r="${number}">${cells.map((cell, at) => cellOf(cell, letters(at) + number, style)).join("")}</row>`;

async function* sheetOf(header, batches) {
  let number = 1;
  const frozen = '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
  yield `<worksheet xmlns="${MAIN}">${frozen}<cols><col min="1" max="${header.length}" width="20" customWidth="1"/></cols><sheetData>${rowOf(header, 1, 2)}`;
  for await (const batch of batches) yield batch.map((cells) => rowOf(cells, ++number)).join("");
  yield `</sheetData><autoFilter ref="A1:${letters(header.length - 1)}${number}"/></worksheet>`;
}

async function deflated(texts) {
  const stream = new CompressionStream("deflate-raw");
  const [writer, packed] = [stream.writable.getWriter(), new Response(stream.readable).blob()];
  let crc = -1, size = 0;
  for await (const text of texts) {
    const bytes = new TextEncoder().encode(text);
    for (let at = 0; at < bytes.length; at += 1) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
    size += bytes.length;
    await writer.write(bytes);
  }
  await writer.close();
  return { crc: ~crc, size, data: await packed };
}

/** Little-endian 16-bit words. A pair of them is made by `wide`. */
const words = (...values) => Uint8Array.from(values.flat().flatMap((value) => [value, value >>> 8]));
const wide = (value) => [value & 0xffff, value >>> 16];

async function zip(parts) {
  const [files, directory] = [[], []];
  let offset = 0;
  for (const [name, texts] of parts) {
    const { crc, size, data } = await deflated(texts);
    // Version 2.0, no flags, deflate, and 1 January 1980.
    const shared = [20, 0, 8, 0, 33, ...wide(crc), ...wide(data.size), ...wide(size), name.length, 0];
    directory.push(words(wide(0x02014b50), 20, shared, 0, 0, 0, wide(0), wide(offset)), name);
    files.push(new Blob([words(wide(0x04034b50), shared), name, data]));
    offset += files.at(-1).size;
  }
  const listed = new Blob(directory);
  return new Blob([...files, listed, words(wide(0x06054b50), 0, 0, files.length, files.length, wide(listed.size), wide(offset), 0)]);
}

export const workbook = (header, batches) =>
  zip([...Object.entries(FIXED_PARTS).map(([name, text]) => [name, [text]]), ["xl/sheet.xml", sheetOf(header, batches)]]);
