// The keys and words that the engine's JSON Schemas allow at a place.

/**
 * The part of JSON Schema that Tickwell writes.
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {Record<string, Schema>} [definitions]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [allOf]
 * @property {Schema} [if]
 * @property {Schema} [then]
 * @property {Schema} [not]
 * @property {string[]} [required]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | boolean} [additionalProperties]
 * @property {Schema} [propertyNames]
 * @property {Schema} [items]
 * @property {unknown[]} [enum]
 * @property {unknown[]} [examples]
 * @property {unknown} [const]
 * @property {string} [type]
 * @property {string} [description]
 */
/** @typedef {import("./json_place.js").Frame} Frame */

/** @type {(condition: Schema, members: Frame["members"]) => boolean} */
function holds(condition, members) {
  if (condition.not) return !holds(condition.not, members);
  const hasKeys = (condition.required ?? []).every((key) => members.has(key));
  return (
    hasKeys && Object.entries(condition.properties ?? {}).every(([key, wanted]) => members.get(key) === wanted.const)
  );
}

/**
 * These schemas, and all that they lead to for a value with those members.
 * @param {Schema} root
 * @param {(Schema | boolean | undefined)[]} schemas
 * @param {Frame["members"]} members
 */
function expand(root, schemas, members = new Map()) {
  const found = new Set(schemas);
  for (const schema of found) {
    if (typeof schema !== "object") continue;
    if (schema.$ref) found.add(root.definitions?.[schema.$ref.slice(schema.$ref.lastIndexOf("/") + 1)]);
    if (schema.if && holds(schema.if, members)) found.add(schema.then);
    for (const part of [...(schema.anyOf ?? []), ...(schema.allOf ?? [])]) found.add(part);
  }
  return [...found].filter((schema) => typeof schema === "object");
}

/** @type {(schema: Schema, frame: Frame) => Schema | boolean | undefined} */
function inside({ items, properties = {}, additionalProperties }, { isList, key = "" }) {
  if (isList) return items;
  return Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
}

/** @param {Schema[]} schemas */
function valuesOf(schemas) {
  const all = schemas.flatMap((schema) =>
    schema.type === "boolean" ? [true, false] : (schema.enum ?? schema.examples ?? []),
  );
  return [...new Set(all)].filter((value) => value !== null);
}

/**
 * @param {Schema} root
 * @param {Frame[]} frames
 * @returns {{isKey: boolean, words: {value: unknown, description?: string}[]}}
 */
export function wordsAt(root, frames) {
  const last = frames.at(-1);
  const isKey = last !== undefined && !last.isList && last.key === undefined;
  /** @type {(Schema | boolean | undefined)[]} */
  let schemas = [root];
  for (const frame of isKey ? frames.slice(0, -1) : frames)
    schemas = expand(root, schemas, frame.members).map((schema) => inside(schema, frame));
  if (!isKey) return { isKey, words: valuesOf(expand(root, schemas)).map((value) => ({ value })) };

  /** @type {Map<unknown, string | undefined>} */
  const keys = new Map();
  for (const { properties = {}, propertyNames } of expand(root, schemas, last.members)) {
    for (const [key, { description }] of Object.entries(properties)) keys.set(key, keys.get(key) ?? description);
    for (const key of valuesOf(expand(root, [propertyNames]))) keys.set(key, keys.get(key));
  }
  const missing = [...keys].filter(([key]) => !last.members.has(String(key)));
  return { isKey, words: missing.map(([value, description]) => ({ value, description })) };
}
