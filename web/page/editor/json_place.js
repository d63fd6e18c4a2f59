// Where a cursor is in JSON that is still being typed, and so need not be valid.

/**
 * An object or a list around the cursor.
 * @typedef {object} Frame
 * @property {boolean} isList
 * @property {Map<string, string | undefined>} members Each key of the object, with its value if that is text.
 * @property {string} [key] Whose value is being written. Undefined between two members.
 */
/** @typedef {{frames: Frame[], from: number, to: number}} Place `from` and `to` are those of the word at the cursor. */

const tokens = /"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[^]*?\*\/|[{}[\]:,]|[^\s{}[\]:,"]+/g;

/**
 * It reads on past the cursor, since the `Type` that decides an object's keys may come later in it.
 * @param {string} text
 * @param {number} cursor
 * @returns {Place}
 */
export function placeAt(text, cursor) {
  /** @type {Frame[]} */
  const open = [];
  /** @type {Place | undefined} */
  let place;
  let lastWord = "";
  const here = (/** @type {number} */ from, /** @type {number} */ to) => ({
    frames: open.map((frame) => ({ ...frame })),
    from,
    to,
  });

  for (const { 0: token, index } of text.matchAll(tokens)) {
    const isWord = !/^([{}[\]:,]|\/[/*])/.test(token);
    if (!place && index >= cursor) place = here(cursor, cursor);
    if (!place && isWord && cursor <= index + token.length) place = here(index, index + token.length);

    const frame = open.at(-1);
    if (token === "{" || token === "[") open.push({ isList: token === "[", members: new Map() });
    else if (token === "}" || token === "]") open.pop();
    else if (frame && token === ":") frame.members.set((frame.key = lastWord), undefined);
    else if (frame && token === ",") frame.key = undefined;
    else if (isWord) lastWord = token.replace(/^"|"$/g, "");
    if (isWord && frame?.key !== undefined && frame.members.get(frame.key) === undefined)
      frame.members.set(frame.key, lastWord);
  }
  return place ?? here(cursor, cursor);
}
