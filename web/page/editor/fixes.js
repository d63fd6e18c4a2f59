// Where a finding is in a text, and the change that its fix makes.

/** @typedef {import("../../reports/data.js").Diagnostic} Diagnostic */

/** A finding quotes at most this many bytes. */
const longestQuote = 80;

/**
 * @param {string} text As an editor has it.
 * @param {{line: number, column?: number}} place A column counts characters, from 1.
 */
export function offsetOf(text, { line, column = 1 }) {
  let start = 0;
  for (let count = 1; count < line && text.includes("\n", start); ++count) start = text.indexOf("\n", start) + 1;
  const [rest] = text.slice(start, start + 2 * column).split("\n");
  return start + [...rest].slice(0, Math.max(column - 1, 0)).join("").length;
}

/** @param {Diagnostic} finding */
export function hasFix({ fix, text }) {
  return fix !== "" && new TextEncoder().encode(text).length < longestQuote;
}

/**
 * Undefined if the text is no longer what the finding saw.
 * @param {string} text
 * @param {Diagnostic} finding
 */
export function withFix(text, finding) {
  const from = offsetOf(text, finding);
  return text.startsWith(finding.text, from)
    ? text.slice(0, from) + finding.fix + text.slice(from + finding.text.length)
    : undefined;
}
