// Which mod and base are open, and keeping them for the next visit.
import { useEffect, useRef, useState } from "preact/hooks";
import { exampleSnapshot, openMod, readBase, takeSnapshot } from "./files/opening.js";
import { keepBase, keptBase, keptSnapshot, keptWorkOn } from "./files/shelf.js";
import { forgetUntouched, useKeeping } from "./keeping.js";
import { useTasks } from "./tasks.js";

/** @typedef {import("./files/shelf.js").Work} Work */
/** @typedef {import("./files/opening.js").Snapshot} Snapshot */
/** @typedef {import("./files/picked.js").Picked} Picked */
/** @typedef {{mod: import("./files/opening.js").Mod, work: Work}} Opened */

/** Two tabs on one piece of work would overwrite each other's edits, so the one that opens it tells the other. */
const otherTabs = new BroadcastChannel("tickwell");

/** What a tab shows after a reload is its own affair, and a new tab goes on with the latest. */
const lastOpened = {
  read: () => sessionStorage.getItem("work") ?? localStorage.getItem("tickwell work") ?? "",
  write(/** @type {string} */ id) {
    sessionStorage.setItem("work", id);
    localStorage.setItem("tickwell work", id);
  },
};

export function useVisit() {
  const [opened, setOpened] = useState(/** @type {Opened | undefined} */ (undefined));
  const [base, setBase] = useState(/** @type {import("./answers.js").Contents | undefined} */ (undefined));
  const [isReady, setIsReady] = useState(false);
  const { tasks, problem, setProblem, perform } = useTasks();
  const { keep, keepFault, mayLeave } = useKeeping();
  const latest = useRef(opened);

  const show = (/** @type {Opened | undefined} */ next) => {
    setOpened((latest.current = next));
    lastOpened.write(next?.work.id ?? "");
  };
  const changeWork = (/** @type {(work: Work) => Partial<Work>} */ change) => {
    if (!latest.current) return;
    const { mod, work } = latest.current;
    setOpened((latest.current = { mod, work: { ...work, ...change(work), time: Date.now() } }));
    keep(latest.current);
  };

  /** @type {(name: string, snapshot: () => Promise<Snapshot>) => Promise<void>} */
  const begin = (name, snapshot) =>
    perform("mod", `Opening ${name}`, async (signal) => {
      const mod = await openMod(await snapshot());
      if (signal.aborted || !mayLeave()) return;
      const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
      const next = { mod, work: { id, name: mod.snapshot.name, time: Date.now(), edits: {}, fields: {} } };
      show(next);
      // If the storage fails, `keep` has said so.
      keep(next)
        .then(forgetUntouched)
        .catch(() => {});
    });
  /** @type {(id: string, signal: AbortSignal) => Promise<void>} */
  const restore = async (id, signal) => {
    otherTabs.postMessage(id);
    const snapshot = await keptSnapshot(id);
    const mod = snapshot && (await openMod(snapshot));
    // This is read last, when another tab has long since written its last key.
    const work = await keptWorkOn(id);
    if (mod && work && !signal.aborted) show({ mod, work });
  };

  useEffect(() => {
    otherTabs.onmessage = ({ data: id }) => {
      if (id !== latest.current?.work.id || !mayLeave()) return;
      setOpened((latest.current = undefined));
      setProblem("This mod was opened in another tab, and your edits are there now.");
    };
    const load = async (/** @type {AbortSignal} */ signal) => {
      setBase(await keptBase());
      await restore(lastOpened.read(), signal);
    };
    perform("mod", "Loading", load).then(() => setIsReady(true));
  }, []);

  const addBase = (/** @type {Picked} */ picked) =>
    perform("base", `Reading ${picked.name}`, async (signal, progress) => {
      const contents = await readBase(picked, progress, signal);
      signal.throwIfAborted();
      setBase(contents);
      await keepBase(contents).catch((error) =>
        setProblem(`The base is in use, but this browser does not keep it (${error?.name}).`),
      );
    });
  const removeBase = () => {
    setBase(undefined);
    perform("base", "Removing the base", () => keepBase(undefined));
  };
  return {
    ...{ opened, base, isReady, tasks, problem, keepFault },
    ...{ changeWork, addBase, removeBase, perform, setProblem },
    open: (/** @type {Picked} */ picked) => begin(picked.name, () => takeSnapshot(picked)),
    openExample: (/** @type {string} */ name) => begin(name, () => exampleSnapshot(name)),
    resume: (/** @type {string} */ id) => perform("mod", "Opening", (signal) => restore(id, signal)),
    close: () => mayLeave() && show(undefined),
  };
}
