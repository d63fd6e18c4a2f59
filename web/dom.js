// Building pages. Text only ever becomes text nodes, since ids and names come from strangers' packs.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Lets a long id or path wrap, or it would push the last columns out of sight.
 * @param {Child} cell
 * @returns {Child[]}
 */
function wrappable(cell) {
  if (typeof cell !== "string" || !/\S{24}/.test(cell)) return [cell];
  return cell.split(/(?<=[_/])/).flatMap((part) => [part, html("wbr")]);
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const body = html("tbody");
  for (const row of rows) body.append(html("tr", {}, ...row.map((cell) => html("td", {}, ...wrappable(cell)))));
  const head = html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", {}, text))));
  return html("div", { class: "scroll" }, html("table", {}, head, body));
}

/**
 * A table that a click on a heading sorts. A column of numbers sorts as numbers, with the rows that have none last.
 * @param {string[]} headings
 * @param {{cell: Child, key: string | number | null}[][]} rows
 */
export function sortableTable(headings, rows) {
  const whole = table(
    headings,
    rows.map((row) => row.map(({ cell }) => cell)),
  );
  const body = /** @type {HTMLElement} */ (whole.querySelector("tbody"));
  const lines = [...body.children].map((line, index) => ({ line, cells: rows[index] }));
  const heads = [...whole.querySelectorAll("th")];

  const sortBy = (/** @type {number} */ column) => {
    const sign = heads[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    lines.sort((first, second) => {
      const [a, b] = [first.cells[column].key, second.cells[column].key];
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return sign * (typeof a === "number" && typeof b === "number" ? a - b : String(a).localeCompare(String(b)));
    });
    for (const { line } of lines) body.append(line);
  };
  heads.forEach((head, column) => {
    const button = html("button", { type: "button" }, headings[column]);
    button.addEventListener("click", () => sortBy(column));
    head.replaceChildren(button);
  });
  return whole;
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

/** @param {number} value */
export function numberText(value) {
  return String(Number(value.toPrecision(5)));
}

/** @param {number} seconds */
export function timeText(seconds) {
  if (seconds < 120) return `${Number(seconds.toFixed(2))} s`;
  const whole = Math.round(seconds);
  const [hours, minutes, rest] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  return [hours && `${hours} h`, minutes && `${minutes} min`, rest && `${rest} s`].filter(Boolean).join(" ");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
