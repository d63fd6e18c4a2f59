/**
 * To that many digits, but with every digit before the point.
 * @param {number} value
 */
export function numberText(value, digits = 6) {
  return String(Math.abs(value) >= 10 ** (digits - 1) ? Math.round(value) : Number(value.toPrecision(digits)));
}

/**
 * The shortest text that means this 32-bit number and no other, with every digit before the point.
 * @param {number} value
 */
export function exactText(value) {
  if (Number.isSafeInteger(value)) return String(value);
  let digits = 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) ++digits;
  return String(Number(value.toPrecision(digits)));
}

/**
 * To a thousandth of a second: "2.5 s", "1 h 20 min 0.033 s".
 * @param {number} seconds
 */
export function timeText(seconds) {
  const all = Math.round(seconds * 1000);
  if (all < 120_000) return `${all / 1000} s`;
  const [hours, minutes, rest] = [Math.floor(all / 3_600_000), Math.floor(all / 60_000) % 60, (all % 60_000) / 1000];
  return [hours && `${hours} h`, minutes && `${minutes} min`, rest && `${rest} s`].filter(Boolean).join(" ");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * `FILE:LINE`, or as much of it as there is.
 * @param {{file: string, line: number}} where
 */
export function placeText({ file, line }) {
  return file && line ? `${file}:${line}` : file;
}
