import { useState } from "preact/hooks";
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
  if (fixed === undefined) return "That text cannot be changed from here. Open its line.";
  workspace.write(path, savedLike(fixed, opened ?? text), opened);
  return `Wrote ${finding.fix} in ${path}.`;
}

/** @param {Workspace} workspace */
async function fixAll(workspace) {
  const { files } = await checker.ask("fixes", { game: workspace.fields.game }, workspace.packs);
  for (const { file, after } of files) {
    const path = workspace.pathOf(file) ?? "";
    workspace.write(path, after, await openedText(workspace.mod, path));
  }
  const count = files.reduce((sum, file) => sum + file.count, 0);
  return count
    ? `Mended ${counted(count, "finding")} in ${counted(files.length, "file")}.`
    : "No fix is certain. Look at each, and choose.";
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
  const tell = (/** @type {Promise<string>} */ work) => work.then(setSaid, (failure) => setSaid(failure.message));
  return (
    <div class="findings" aria-busy={isWorking}>
      <div class="row" role="status">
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
