import { useEffect, useRef, useState } from "preact/hooks";
import { forgetMod, keepWork, keptWork } from "./files/shelf.js";

/** @param {import("./files/shelf.js").Work} work */
export function isUntouched({ edits, fields }) {
  return Object.keys(edits).length === 0 && !fields.script;
}

/** Mods that were only looked at would fill the browser's storage. */
export async function forgetUntouched() {
  const kept = 5;
  for (const { id } of (await keptWork()).filter(isUntouched).slice(kept)) await forgetMod(id);
}

/** Writes the work to the browser's storage as it changes, and guards it while that fails. */
export function useKeeping() {
  const [keepFault, setKeepFault] = useState("");
  const keptSnapshots = useRef(new WeakSet());
  const isAtRisk = useRef(false);

  const keep = async (/** @type {import("./visit.js").Opened} */ { mod: { snapshot }, work }) => {
    const isKept = keptSnapshots.current.has(snapshot);
    keptSnapshots.current.add(snapshot);
    try {
      await keepWork(work, isKept ? undefined : snapshot);
      // An earlier write, which had the mod itself, may have failed meanwhile.
      if (!keptSnapshots.current.has(snapshot)) return;
      isAtRisk.current = false;
      setKeepFault("");
    } catch (error) {
      keptSnapshots.current.delete(snapshot);
      isAtRisk.current = !isUntouched(work);
      const cause = /** @type {Error} */ (error)?.name;
      setKeepFault(`This browser does not keep your work (${cause}). Download the mod before you leave.`);
    }
  };
  const mayLeave = () => {
    isAtRisk.current &&= !confirm("This browser has not kept your edits. Leave them?");
    return !isAtRisk.current;
  };

  useEffect(() => {
    const warn = (/** @type {Event} */ event) => isAtRisk.current && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, []);
  return { keep, keepFault, mayLeave };
}
