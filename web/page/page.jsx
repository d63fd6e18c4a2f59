// The workbench in a browser.
import "../charts/library.js";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Words } from "../common/parts.jsx";
import { download, packedMod } from "./files/edits.js";
import { warmUp } from "./files/opening.js";
import { fromDrop } from "./files/picked.js";
import { BaseControls, Start } from "./start.jsx";
import { useVisit } from "./visit.js";
import { Workbench } from "./workbench.jsx";

/** @typedef {ReturnType<typeof useVisit>} Visit */

/**
 * A drop anywhere opens a mod, and one on the base's controls adds a base. Returns whether files are over the page.
 * @param {Visit} visit
 */
function useDrops(visit) {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
    const listening = new AbortController();
    // The editor would take a drop for text to insert, so these come first.
    const options = { capture: true, signal: listening.signal };
    const hover = (/** @type {DragEvent} */ event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setIsOver(event.type === "dragover");
    };
    const drop = (/** @type {DragEvent} */ event) => {
      if (!hasFiles(event) || !event.dataTransfer) return;
      hover(event);
      event.stopPropagation();
      const isBase = event.target instanceof Element && event.target.closest("[data-takes=base]");
      fromDrop(event.dataTransfer).then(isBase ? visit.addBase : visit.open, (error) =>
        visit.setProblem(error.message),
      );
    };
    addEventListener("dragover", hover, options);
    addEventListener("dragleave", hover, options);
    addEventListener("drop", drop, options);
    return () => listening.abort();
  }, []);
  return isOver;
}

/** @param {{visit: Visit}} props */
function Bar({ visit }) {
  const { opened } = visit;
  if (!opened)
    return (
      <div class="bar">
        <b>Tickwell</b>
      </div>
    );
  const save = () =>
    visit.perform("download", "Packing", async (signal) => {
      const { name, blob } = await packedMod(opened.mod, opened.work.edits);
      if (!signal.aborted) download(name, blob);
    });
  return (
    <div class="bar">
      <b>Tickwell</b>
      <h1>
        <Words text={opened.work.name} />
      </h1>
      <span class="private">Nothing leaves your computer.</span>
      <BaseControls visit={visit} />
      <button type="button" onClick={save}>
        Download mod
      </button>
      <button type="button" onClick={visit.close}>
        Open another
      </button>
    </div>
  );
}

/** @param {{visit: Visit}} props */
function Notices({ visit: { tasks, problem, keepFault, setProblem } }) {
  return (
    <div class="notices">
      {tasks.map((task) => (
        <div class="row" role="status">
          <span>{task.title}…</span> <progress value={task.progress} aria-label={task.title} />{" "}
          <button type="button" onClick={task.stop}>
            Stop
          </button>
        </div>
      ))}
      {problem && (
        <div class="row failed" role="alert">
          <span>{problem}</span>{" "}
          <button type="button" onClick={() => setProblem("")}>
            Close
          </button>
        </div>
      )}
      {keepFault && (
        <div class="row failed" role="alert">
          {keepFault}
        </div>
      )}
    </div>
  );
}

function Page() {
  const visit = useVisit();
  const { opened, base, changeWork } = visit;
  return (
    <div class={`page ${useDrops(visit) ? "dropping" : ""}`}>
      <Bar visit={visit} />
      <Notices visit={visit} />
      {opened && <Workbench key={opened.work.id} {...opened} base={base} changeWork={changeWork} />}
      {!opened && visit.isReady && <Start visit={visit} />}
    </div>
  );
}

// A browser runs no worker from a file, and index.html says so.
if (location.protocol !== "file:") {
  warmUp();
  document.body.replaceChildren();
  render(<Page />, document.body);
  navigator.serviceWorker?.register("offline.js");
}
