import { useState } from "preact/hooks";
import { Id, Words } from "./parts.jsx";
import { counted, numberText } from "./text.js";

/**
 * `text` is what a filter finds, and what is shown if there is no `content`. A `key` sorts in its place; null sorts last.
 * @typedef {{text: string, key?: number | null, content?: import("preact").ComponentChildren}} FullCell
 * @typedef {string | FullCell} Cell
 */

const rowsAtFirst = 200;
const fewestToFilter = 4;
const alphabet = new Intl.Collator("en", { numeric: true });

/** @param {string} id */
export function idCell(id) {
  return { text: id, content: <Id id={id} /> };
}

/**
 * @param {number | null} value
 * @param {(value: number) => string} format
 */
export function numberCell(value, format = numberText) {
  return { text: value === null ? "–" : format(value), key: value };
}

/**
 * @param {FullCell} first
 * @param {FullCell} second
 * @param {number} sign
 */
function order(first, second, sign) {
  const [a, b] = [first, second].map(({ key, text }) => (key === undefined ? text || null : key));
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return sign * (typeof a === "number" && typeof b === "number" ? a - b : alphabet.compare(String(a), String(b)));
}

/**
 * A click on a heading sorts it. Where it is too narrow, each row becomes a block whose cells bear their headings.
 * @param {{headings: string[], rows: Cell[][]}} props
 */
export function Table({ headings, rows }) {
  const [sorting, setSorting] = useState({ column: -1, sign: 1 });
  const [filter, setFilter] = useState("");
  const [most, setMost] = useState(rowsAtFirst);

  const full = (/** @type {Cell} */ cell = "") => (typeof cell === "string" ? { text: cell } : cell);
  const words = rows.length >= fewestToFilter ? filter.toLowerCase().split(/\s+/) : [];
  const matches = (/** @type {FullCell[]} */ row) =>
    words.every((word) => row.some(({ text }) => text.toLowerCase().includes(word)));
  const found = rows.map((row) => headings.map((_, column) => full(row[column]))).filter(matches);
  if (sorting.column in headings) found.sort((a, b) => order(a[sorting.column], b[sorting.column], sorting.sign));

  const sortBy = (/** @type {number} */ column) =>
    setSorting({ column, sign: column === sorting.column ? -sorting.sign : 1 });
  const direction = sorting.sign > 0 ? "ascending" : "descending";
  return (
    <div class="table" style={{ "--columns": headings.length }}>
      {rows.length >= fewestToFilter && (
        <div class="filter">
          <input
            type="search"
            placeholder="Filter"
            aria-label="Filter the rows"
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
          <output>
            {found.length < rows.length && `${found.length} of `}
            {counted(rows.length, "row")}
          </output>
        </div>
      )}
      <div class="scroll">
        <table>
          <thead>
            <tr>
              {headings.map((heading, column) => (
                <th aria-sort={column === sorting.column ? direction : undefined}>
                  <button type="button" aria-label={heading || `Column ${column + 1}`} onClick={() => sortBy(column)}>
                    <Words text={heading} />
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {found.slice(0, most).map((row) => (
              <tr>
                {row.map(({ text, key, content }, column) => (
                  <td data-heading={headings[column]} class={key === undefined ? undefined : "number"}>
                    {content ?? (text && <Words text={text} />)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {found.length > most && (
        <button type="button" onClick={() => setMost(Infinity)}>
          These are {most} rows. Show all {found.length}
        </button>
      )}
    </div>
  );
}
