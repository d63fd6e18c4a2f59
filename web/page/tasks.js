import { useRef, useState } from "preact/hooks";

/** @typedef {{title: string, progress?: number, stop(): void}} Task */
/** @typedef {(signal: AbortSignal, progress: (share: number) => void) => Promise<unknown>} Job */

/** Runs long things, and tells how they go. A new task takes the place of one of its own kind, and of no other. */
export function useTasks() {
  const [tasks, setTasks] = useState(/** @type {Record<string, Task | undefined>} */ ({}));
  const [problem, setProblem] = useState("");
  const running = useRef(/** @type {Record<string, AbortController>} */ ({}));

  /** @type {(kind: "mod" | "base" | "download", title: string, job: Job) => Promise<void>} */
  const perform = async (kind, title, job) => {
    running.current[kind]?.abort();
    const controller = (running.current[kind] = new AbortController());
    const { signal } = controller;
    const tell = (/** @type {Task | undefined} */ task) =>
      signal.aborted || setTasks((all) => ({ ...all, [kind]: task }));
    const stop = () => {
      tell(undefined);
      controller.abort();
    };
    let shown = 0;
    const progress = (/** @type {number} */ share) => {
      if (share >= shown + 0.01) tell({ title, stop, progress: (shown = share) });
    };

    setProblem("");
    tell({ title, stop });
    await job(signal, progress).catch((error) => signal.aborted || setProblem(error.message));
    tell(undefined);
  };
  return { tasks: Object.values(tasks).filter((task) => task !== undefined), problem, setProblem, perform };
}
