// The file that is shown, and what can be done with it.
import { useEffect, useMemo, useState } from "preact/hooks";
import { Words } from "../../common/parts.jsx";
import { download, editOf, openedText, plainText, savedLike, textOf } from "../files/edits.js";
import { bytesIn } from "../files/listing.js";
import { fetchExamples } from "../files/opening.js";
import { Editor } from "./editor.jsx";

/** @typedef {import("../workspace.js").Workspace} Workspace */

export const builtIn = "<built-in>";

/**
 * What `read` gives. It is undefined until then, also just after `key` has changed.
 * @param {string} key
 * @param {() => Promise<string | undefined>} read
 */
function useText(key, read) {
  const [loaded, setLoaded] = useState(
    /** @type {{key: string, text?: string, error?: string} | undefined} */ (undefined),
  );
  useEffect(() => {
    let isWanted = true;
    read()
      .then(
        (text) => ({ text }),
        (error) => ({ error: error.message }),
      )
      .then((result) => isWanted && setLoaded({ key, ...result }));
    return () => void (isWanted = false);
  }, [key]);
  return loaded?.key === key ? loaded : undefined;
}

/**
 * One of the mod's files: its text as it was opened, and as it is now.
 * @param {Workspace} workspace
 * @param {string} path
 */
export function useModFile(workspace, path) {
  const opened = useText(path, () => openedText(workspace.mod, path));
  const edit = editOf(workspace.edits, path);
  const text = edit === undefined ? opened?.text : edit;
  const original = workspace.mod.listing.has(path) ? opened?.text : null;
  const change = (/** @type {string} */ plain) =>
    workspace.write(path, savedLike(plain, original ?? text ?? ""), original);
  return { isLoaded: Boolean(opened), error: opened?.error, text, original, isEdited: edit !== undefined, change };
}

/** @param {{workspace: Workspace, path: string}} props */
function OwnFile({ workspace, path }) {
  const { isLoaded, error, text, original, isEdited, change } = useModFile(workspace, path);
  const { answer, isWorking } = workspace.check;
  const findings = useMemo(() => (isWorking ? undefined : workspace.findingsIn(path)), [answer, isWorking]);
  if (!isLoaded) return null;

  const save = async () => {
    const bytes = typeof text === "string" ? text : await workspace.mod.listing.get(path)?.read();
    download(path.slice(path.lastIndexOf("/") + 1), new Blob([/** @type {BlobPart} */ (bytes)]));
  };
  const wouldLoseText = isEdited && text !== null;
  const revert = () => (!wouldLoseText || confirm(`Throw your edits of ${path} away?`)) && workspace.revert(path);
  const remove = () =>
    (!wouldLoseText || confirm(`Delete ${path}, with your edits?`)) && workspace.write(path, null, original);
  return (
    <>
      <div class="row actions">
        {text !== null && (
          <button type="button" onClick={save}>
            Download file
          </button>
        )}
        {typeof text === "string" && (
          <button type="button" onClick={() => workspace.rename(path, text)}>
            Rename
          </button>
        )}
        {text !== null && (
          <button type="button" onClick={remove}>
            Delete
          </button>
        )}
        {isEdited && original !== null && (
          <button type="button" onClick={revert}>
            Revert
          </button>
        )}
      </div>
      {text === null && <p>This file is deleted.</p>}
      {text === undefined && (
        <p>{error ?? "This cannot be edited here: it is not text in UTF-8, or has over 16 MiB."}</p>
      )}
      {typeof text === "string" && (
        <Editor
          path={path}
          text={plainText(text)}
          packs={workspace.packs}
          onChange={change}
          findings={findings}
          target={workspace.target}
        />
      )}
    </>
  );
}

/** @param {{workspace: Workspace}} props */
function OthersFile({ workspace: { shown, packs, target } }) {
  const within = (/** @type {string} */ pack) => shown.slice(pack.length + 1);
  const loaded = useText(shown, async () => {
    if (shown.startsWith(builtIn)) return (await fetchExamples()).base[within(builtIn)];
    return packs.base && textOf(bytesIn(packs.base, within(packs.base.name)));
  });
  if (!loaded) return null;
  if (loaded.text === undefined) return <p>This file is not at hand.</p>;
  return (
    <>
      <p>This file is not the mod's, and cannot be changed.</p>
      <Editor path={shown} text={plainText(loaded.text)} packs={packs} target={target} />
    </>
  );
}

/** @param {{workspace: Workspace}} props */
export function FilePane({ workspace }) {
  const path = workspace.pathOf(workspace.shown);
  return (
    <section class="file" aria-label="Editor">
      <div class="row">
        <h3>
          <Words text={path ?? workspace.shown} />
        </h3>
        <button type="button" aria-label="Close the file" onClick={() => workspace.show("")}>
          ✕
        </button>
      </div>
      {path === undefined ? (
        <OthersFile key={workspace.shown} workspace={workspace} />
      ) : (
        <OwnFile key={path} workspace={workspace} path={path} />
      )}
    </section>
  );
}
