import { useEffect, useRef, useState } from "preact/hooks";
import { Pill, Words } from "../../common/parts.jsx";
import { counted, placeText } from "../../common/text.js";
import { hasFix, withFix } from "../editor/fixes.js";
import { checker } from "../engine/engine.js";
import { editOf, openedText, plainText, savedLike } from "../files/edits.js";
import { TextField } from "./fields.jsx";

/** @typedef {import("../workspace.js").Workspace} Workspace */
/** @typedef {import("../../reports/data.js").Diagnostic} Diagnostic */

const severities = /** @type {const} */ (["error", "warning", "note"]);
const findingsAtFirst = 200;

/** @param {Workspace["check"]} check */
export function tally({ answer, error }) {
  const [errors, warnings] = severities.map(
    (severity) => answer?.findings.filter((each) => each.severity === severity).length ?? 0,
  );
  /** @type {"failed" | "partial" | "passed"} */
  const kind = error || errors ? "failed" : warnings ? "partial" : "passed";
  return { errors, warnings, kind };
}

/**
 * Returns what to tell the user.
 * @param {Workspace} workspace
 * @param {Diagnostic} finding
 */
async function fixOne(workspace, finding) {
  const path = workspace.pathOf(finding.file) ?? "";
  const opened = await openedText(workspace.mod, path);
  const text = editOf(workspace.edits, path) ?? opened ?? "";
  const fixed = withFix(plainText(text), finding);
  const isWritten = fixed !== undefined && (await workspace.writeIfUnchanged(path, savedLike(fixed, opened ?? text)));
  return isWritten ? `Wrote ${finding.fix} in ${path}.` : "That text cannot be changed from here. Open its line.";
}

/** @param {Workspace} workspace */
async function fixAll(workspace) {
  const { files } = await checker.ask("fixes", { game: workspace.fields.game }, workspace.packs);
  if (!files.length) return "No fix is certain. Look at each, and choose.";
  const mended = [];
  for (const { file, after, count } of files)
    if (await workspace.writeIfUnchanged(workspace.pathOf(file) ?? "", after)) mended.push(count);
  const left = files.length - mended.length;
  const done = `Mended ${counted(
    mended.reduce((sum, count) => sum + count, 0),
    "finding",
  )} in ${counted(mended.length, "file")}.`;
  return left ? `${done} You changed ${left} more meanwhile, so fix again.` : done;
}

/** @param {{finding: Diagnostic, workspace: Workspace, onFix(): void}} props */
function Finding({ finding, workspace, onFix }) {
  const { file, line, severity, message, code, fix } = finding;
  const path = workspace.pathOf(file);
  const isFile = path !== undefined && workspace.paths.includes(path);
  const body = (
    <>
      <span>
        <b class={{ error: "failed", warning: "partial", note: "" }[severity]}>{severity}</b> {message}
      </span>
      <small>
        <Words text={placeText({ file: path ?? file, line })} /> [{code}]
      </small>
    </>
  );
  return (
    <li>
      {isFile ? (
        <button type="button" class="finding" onClick={() => workspace.show(file, finding)}>
          {body}
        </button>
      ) : (
        <div class="finding">{body}</div>
      )}
      {isFile && hasFix(finding) && (
        <button type="button" disabled={workspace.check.isWorking} onClick={onFix}>
          Write <code>{fix}</code>
        </button>
      )}
    </li>
  );
}

/** @param {{workspace: Workspace}} props */
function Outcome({ workspace }) {
  const [said, setSaid] = useState("");
  const [most, setMost] = useState(findingsAtFirst);
  const status = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    const timer = setTimeout(() => setSaid(""), 10_000);
    return () => clearTimeout(timer);
  }, [said]);
  const { answer, error, isWorking, again } = workspace.check;
  if (error)
    return (
      <p role="alert" class="failed">
        <Words text={error.message} />{" "}
        <button type="button" onClick={again}>
          Check again
        </button>
      </p>
    );
  if (!answer) return <p role="status">Checking…</p>;

  const { errors, warnings, kind } = tally(workspace.check);
  const findings = severities.flatMap((severity) => answer.findings.filter((each) => each.severity === severity));
  const tell = (/** @type {Promise<string>} */ work) => {
    // The button that has the focus is about to go.
    status.current?.focus({ preventScroll: true });
    work.then(setSaid, (failure) => setSaid(failure.message));
  };
  return (
    <div class="findings" aria-busy={isWorking}>
      <div class="row" role="status" tabIndex={-1} ref={status}>
        <Pill kind={kind}>
          {errors + warnings ? `${counted(errors, "error")}, ${counted(warnings, "warning")}` : "No mistakes found"}
        </Pill>
        {errors + warnings > 0 && (
          <button type="button" disabled={isWorking} onClick={() => tell(fixAll(workspace))}>
            Fix all that are certain
          </button>
        )}
        <span>{said}</span>
      </div>
      <ul>
        {findings.slice(0, most).map((finding) => (
          <Finding finding={finding} workspace={workspace} onFix={() => tell(fixOne(workspace, finding))} />
        ))}
      </ul>
      {findings.length > most && (
        <button type="button" onClick={() => setMost(Infinity)}>
          These are {most}. Show all {findings.length}
        </button>
      )}
      <p>{answer.games}</p>
      <p>{answer.unchecked}</p>
      {workspace.paths.some((path) => /\.tick$/i.test(path)) && <p>A scenario is checked only when it is run.</p>}
    </div>
  );
}

/** @param {{workspace: Workspace}} props */
export function Findings({ workspace }) {
  return (
    <>
      <Outcome workspace={workspace} />
      <div class="form">
        <TextField
          workspace={workspace}
          name="game"
          label="The game's version (--game)"
          example="As the manifest says"
        />
      </div>
    </>
  );
}
