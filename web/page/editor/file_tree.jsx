import { useMemo, useState } from "preact/hooks";
import { Words } from "../../common/parts.jsx";
import { counted } from "../../common/text.js";
import { editOf } from "../files/edits.js";

/** @typedef {import("../workspace.js").Workspace} Workspace */
/** @typedef {{name: string, path: string, children: Map<string, Branch>, files: number}} Branch */

/** A folder with no more files than this starts open. */
const fewFiles = 40;
const mostMatches = 300;

/** @param {string[]} paths */
function treeOf(paths) {
  /** @type {Branch} */
  const top = { name: "", path: "", children: new Map(), files: paths.length };
  for (const path of paths) {
    let branch = top;
    for (const name of path.split("/")) {
      const child = branch.children.get(name) ?? {
        name,
        path: branch === top ? name : `${branch.path}/${name}`,
        children: new Map(),
        files: 0,
      };
      branch.children.set(name, child);
      ++(branch = child).files;
    }
  }
  return top;
}

/** @param {{path: string, label: string, workspace: Workspace}} props */
function FileLink({ path, label, workspace }) {
  const edit = editOf(workspace.edits, path);
  const findings = workspace.findingsIn(path).filter(({ severity }) => severity !== "note");
  const hasError = findings.some(({ severity }) => severity === "error");
  return (
    <li>
      <button
        type="button"
        aria-current={workspace.shown === workspace.fileOf(path)}
        onClick={() => workspace.show(workspace.fileOf(path))}
      >
        <span>
          <Words text={label} />
        </span>
        {edit !== undefined && <i>{edit === null ? "deleted" : "edited"}</i>}
        {findings.length > 0 && (
          <b class={hasError ? "failed" : "partial"} title={counted(findings.length, "finding")}>
            {findings.length}
          </b>
        )}
      </button>
    </li>
  );
}

/** @param {{branch: Branch, workspace: Workspace, startsOpen: boolean}} props */
function Folder({ branch, workspace, startsOpen }) {
  const [chosen, setChosen] = useState(/** @type {boolean | undefined} */ (undefined));
  const isOpen = chosen ?? (startsOpen || workspace.shown.startsWith(workspace.fileOf(`${branch.path}/`)));
  return (
    <li>
      <details
        open={isOpen}
        onToggle={({ currentTarget }) => currentTarget.open !== isOpen && setChosen(currentTarget.open)}
      >
        <summary>
          <Words text={branch.name} />
        </summary>
        {isOpen && <Branches branch={branch} workspace={workspace} />}
      </details>
    </li>
  );
}

/** @param {{branch: Branch, workspace: Workspace}} props */
function Branches({ branch, workspace }) {
  const children = [...branch.children.values()].sort((a, b) => Number(!a.children.size) - Number(!b.children.size));
  return (
    <ul>
      {children.map((child) =>
        child.children.size > 0 ? (
          <Folder
            key={child.name}
            branch={child}
            workspace={workspace}
            startsOpen={branch.files <= fewFiles || children.length === 1 || child.name === "Server"}
          />
        ) : (
          <FileLink key={child.name} path={child.path} label={child.name} workspace={workspace} />
        ),
      )}
    </ul>
  );
}

/** @param {{workspace: Workspace}} props */
export function FileTree({ workspace }) {
  const [filter, setFilter] = useState("");
  const tree = useMemo(() => treeOf(workspace.paths), [workspace.paths]);
  const matches = filter ? workspace.paths.filter((path) => path.toLowerCase().includes(filter.toLowerCase())) : [];
  const edited = Object.keys(workspace.edits).sort();
  const { passedOver } = workspace.mod.snapshot;
  const link = (/** @type {string} */ path) => (
    <FileLink key={path} path={path} label={path.slice(path.lastIndexOf("/") + 1)} workspace={workspace} />
  );
  return (
    <nav class="tree" aria-label="Files">
      <div class="row">
        <input
          type="search"
          placeholder="Find a file"
          aria-label="Find a file"
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <button type="button" onClick={workspace.addFile}>
          New
        </button>
      </div>
      {filter ? <ul>{matches.slice(0, mostMatches).map(link)}</ul> : <Branches branch={tree} workspace={workspace} />}
      {filter && (
        <p>
          {matches.length > mostMatches && `${mostMatches} of `}
          {counted(matches.length, "file")}
        </p>
      )}
      {!filter && edited.length > 0 && [<h3>Your edits</h3>, <ul>{edited.map(link)}</ul>]}
      {passedOver.length > 0 && <p>Not read, and not in a download: {passedOver.join(", ")}</p>}
    </nav>
  );
}
