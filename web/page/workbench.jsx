// The open mod: its files, an editor, and the questions. A narrow screen shows one of the three at a time.
import { useMemo } from "preact/hooks";
import { Links } from "../common/parts.jsx";
import { Findings, tally } from "./ask/findings.jsx";
import { Duel, Scenario, Tables, Why } from "./ask/questions.jsx";
import { FilePane } from "./editor/file_pane.jsx";
import { FileTree } from "./editor/file_tree.jsx";
import { linkerFor } from "./linker.js";
import { useWorkspace } from "./workspace.js";

const panels = Object.entries({ Findings, Tables, Duel, Scenario, Why });

/** @param {{workspace: import("./workspace.js").Workspace, pane: string, tab: string}} props */
function Tabs({ workspace, pane, tab }) {
  const { errors, warnings, kind } = tally(workspace.check);
  const badge = workspace.check.error ? "!" : errors + warnings;
  /** @type {(name: string, label: string) => import("preact").ComponentChildren} */
  const paneButton = (name, label) => (
    <button
      type="button"
      class="narrow"
      aria-current={pane === name}
      onClick={() => workspace.setFields({ pane: name })}
    >
      {label}
    </button>
  );
  return (
    <nav class="tabs" aria-label="Questions">
      {paneButton("tree", "Files")}
      {workspace.shown && paneButton("file", "Editor")}
      {panels.map(([name]) => (
        <button
          type="button"
          class="question"
          aria-current={tab === name}
          onClick={() => workspace.setFields({ tab: name, pane: "panel" })}
        >
          {name} {name === "Findings" && badge !== 0 && <b class={kind}>{badge}</b>}
        </button>
      ))}
    </nav>
  );
}

/**
 * Give each piece of work its own `key`.
 * @param {object} props
 * @param {import("./files/opening.js").Mod} props.mod
 * @param {import("./answers.js").Contents} [props.base]
 * @param {import("./files/shelf.js").Work} props.work
 * @param {Parameters<typeof useWorkspace>[3]} props.changeWork
 */
export function Workbench({ mod, base: given, work, changeWork }) {
  // Messages tell two packs apart only by name.
  const base = useMemo(
    () => (given?.name === mod.snapshot.name ? { ...given, name: `base ${given.name}` } : given),
    [given],
  );
  const workspace = useWorkspace(mod, base, work, changeWork);
  const { pane = "panel", tab = "Findings" } = work.fields;
  const [, Panel] = panels.find(([name]) => name === tab) ?? panels[0];
  const packNames = [mod.snapshot.name, ...(base ? [base.name] : [])];
  const linker = useMemo(() => linkerFor(packNames, workspace.paths, workspace.show), [base, workspace.paths]);
  return (
    <Links.Provider value={linker}>
      <main class={`workbench shows-${pane} ${workspace.shown ? "has-file" : ""}`}>
        <Tabs workspace={workspace} pane={pane} tab={tab} />
        <section class="panel" aria-label={tab}>
          <Panel workspace={workspace} />
        </section>
        <FileTree workspace={workspace} />
        {workspace.shown && <FilePane workspace={workspace} />}
      </main>
    </Links.Provider>
  );
}
