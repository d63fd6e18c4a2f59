// Which mod and base are open, and keeping them for the next visit.
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { exampleSnapshot, openMod, readBase, takeSnapshot } from "./files/opening.js";
import { forgetMod, keepBase, keepWork, keptBase, keptMod, keptWork } from "./files/shelf.js";

/** @typedef {import("./files/shelf.js").Work} Work */
/** @typedef {import("./files/opening.js").Snapshot} Snapshot */
/** @typedef {import("./files/picked.js").Picked} Picked */
/** @typedef {{mod: import("./files/opening.js").Mod, work: Work}} Opened */
/** @typedef {{title: string, progress?: number, stop(): void}} Task */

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

/** Mods that were only looked at would fill the browser's storage. */
async function forgetUntouched() {
  const kept = 5;
  const untouched = (await keptWork()).filter(({ edits, fields }) => Object.keys(edits).length === 0 && !fields.script);
  for (const { id } of untouched.slice(kept)) await forgetMod(id);
}

/** Runs one long thing at a time, and tells how it goes. */
function useTasks() {
  const [task, setTask] = useState(/** @type {Task | undefined} */ (undefined));
  const [problem, setProblem] = useState("");
  const running = useRef(new AbortController());

  /** @type {(title: string, work: (signal: AbortSignal, progress: (share: number) => void) => Promise<unknown>) => Promise<void>} */
  const perform = async (title, work) => {
    running.current.abort();
    const { signal } = (running.current = new AbortController());
    const stop = () => {
      running.current.abort();
      setTask(undefined);
    };
    let percent = 0;
    const progress = (/** @type {number} */ share) => {
      if (!signal.aborted && 100 * share >= percent + 1)
        setTask({ title, stop, progress: (percent = 100 * share) / 100 });
    };
    setProblem("");
    setTask({ title, stop });
    await work(signal, progress).catch((error) => signal.aborted || setProblem(error.message));
    if (!signal.aborted) setTask(undefined);
  };
  return { task, problem, setProblem, perform };
}

/** Writes the work to the browser's storage as it changes, and warns while that fails. */
function useKeeping() {
  const [keepFault, setKeepFault] = useState("");
  const keptSnapshots = useRef(new WeakSet());
  const keep = useCallback(async (/** @type {Opened} */ { mod: { snapshot }, work }) => {
    const isKept = keptSnapshots.current.has(snapshot);
    keptSnapshots.current.add(snapshot);
    try {
      await keepWork(work, isKept ? undefined : snapshot);
      if (keptSnapshots.current.has(snapshot)) setKeepFault("");
    } catch (error) {
      keptSnapshots.current.delete(snapshot);
      setKeepFault(
        `This browser does not keep your work (${/** @type {Error} */ (error)?.name}). Download the mod before you leave.`,
      );
    }
  }, []);
  useEffect(() => {
    const warn = (/** @type {Event} */ event) => event.preventDefault();
    if (keepFault) addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [keepFault]);
  return { keep, keepFault };
}

export function useVisit() {
  const [opened, setOpened] = useState(/** @type {Opened | undefined} */ (undefined));
  const [base, setBase] = useState(/** @type {import("./answers.js").Contents | undefined} */ (undefined));
  const [isReady, setIsReady] = useState(false);
  const { task, problem, setProblem, perform } = useTasks();
  const { keep, keepFault } = useKeeping();
  const latest = useRef(opened);

  const show = (/** @type {Opened | undefined} */ next) => {
    setOpened((latest.current = next));
    if (next) otherTabs.postMessage(next.work.id);
    if (next) keep(next);
    lastOpened.write(next?.work.id ?? "");
  };
  const changeWork = useCallback((/** @type {(work: Work) => Partial<Work>} */ change) => {
    if (!latest.current) return;
    const { mod, work } = latest.current;
    setOpened((latest.current = { mod, work: { ...work, ...change(work), time: Date.now() } }));
    keep(latest.current);
  }, []);

  /** @type {(name: string, snapshot: () => Promise<Snapshot>) => Promise<void>} */
  const begin = (name, snapshot) =>
    perform(`Opening ${name}`, async (signal) => {
      const mod = await openMod(await snapshot());
      signal.throwIfAborted();
      const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
      show({ mod, work: { id, name: mod.snapshot.name, time: Date.now(), edits: {}, fields: {} } });
      forgetUntouched().catch(() => {});
    });
  const restore = async (/** @type {string} */ id) => {
    const [work, snapshot] = await keptMod(id);
    if (work) show({ mod: await openMod(snapshot), work });
  };

  useEffect(() => {
    otherTabs.onmessage = ({ data: id }) => {
      if (id !== latest.current?.work.id) return;
      setOpened((latest.current = undefined));
      setProblem("This mod was opened in another tab, and your edits are there now.");
    };
    perform("Loading", async () => {
      setBase(await keptBase());
      await restore(lastOpened.read());
    }).then(() => setIsReady(true));
  }, []);

  const addBase = (/** @type {Picked} */ picked) =>
    perform(`Reading ${picked.name}`, async (signal, progress) => {
      const contents = await readBase(picked, progress, signal);
      signal.throwIfAborted();
      setBase(contents);
      await keepBase(contents).catch((error) =>
        setProblem(`The base is in use, but this browser does not keep it (${error?.name}).`),
      );
    });
  return {
    ...{ opened, base, isReady, task, problem, keepFault, changeWork, addBase, perform },
    open: (/** @type {Picked} */ picked) => begin(picked.name, () => takeSnapshot(picked)),
    openExample: (/** @type {string} */ name) => begin(name, () => exampleSnapshot(name)),
    resume: (/** @type {string} */ id) => perform("Opening", () => restore(id)),
    close: () => (!keepFault || confirm("Your edits are not kept. Leave this mod?")) && show(undefined),
    removeBase: () => perform("Removing the base", () => (setBase(undefined), keepBase(undefined))),
    setProblem,
  };
}
