// An answer of the engine, with how far it has come and what the edits changed.
import { useMemo } from "preact/hooks";
import { Card, Lines, List, Words } from "../../common/parts.jsx";
import { Table } from "../../common/table.jsx";
import { DocumentView } from "../../reports/document_view.jsx";
import { PackView } from "../../reports/pack_view.jsx";
import { Assumed, diagnosticText, Differences, Notes } from "../../reports/run_tables.jsx";
import { Charts, RunsView } from "../../reports/runs_view.jsx";
import { Stopped } from "../engine/engine.js";

/** @typedef {import("../answers.js").Reports} Reports */
/** @typedef {import("../../reports/data.js").DocumentReport} DocumentReport */

/**
 * Each cell of a document, by its part, its row and its column. A row is known by its first cell.
 * @param {DocumentReport} document
 */
function cellsOf({ parts }) {
  const cells = new Map();
  for (const {
    title,
    rows: [headings, ...rows],
  } of parts) {
    const seen = new Map();
    for (const {
      cells: [first, ...rest],
    } of rows) {
      seen.set(first, (seen.get(first) ?? 0) + 1);
      const row = seen.get(first) > 1 ? `${first} (${seen.get(first)})` : first;
      rest.forEach((cell, column) => cells.set(JSON.stringify([title, row, headings.cells[column + 1]]), cell));
    }
  }
  return cells;
}

/** @param {{now: DocumentReport, opened: DocumentReport}} props */
function FigureChanges({ now, opened }) {
  const [after, before] = [cellsOf(now), cellsOf(opened)];
  const changed = [...new Set([...after.keys(), ...before.keys()])].filter((key) => after.get(key) !== before.get(key));
  const rows = changed.map((key) => [
    JSON.parse(key).filter(Boolean).join(", "),
    after.get(key) ?? "none",
    before.get(key) ?? "none",
  ]);
  return (
    <Card title="Against the mod as opened">
      {rows.length ? (
        <Table headings={["What", "Now", "As opened"]} rows={rows} />
      ) : (
        <p>No figure in the tables has changed.</p>
      )}
      <details>
        <summary>The whole answer for the mod as opened</summary>
        <DocumentView report={opened} />
      </details>
    </Card>
  );
}

/** @param {{answer: Reports}} props */
function DuelAnswer({ answer: { duel, opened, run: report } }) {
  if (!duel || !report) return null;
  const [run] = report.runs;
  return (
    <>
      <DocumentView report={duel}>{opened && <p>In the mod as opened: {opened.summary}</p>}</DocumentView>
      {opened && !run.comparison && <FigureChanges now={duel} opened={opened} />}
      {run.comparison && <Differences comparison={run.comparison} otherPack={report.otherPack} />}
      <Charts run={run} otherPack={report.otherPack} />
      <Notes run={run} otherPack={report.otherPack} />
    </>
  );
}

/** @param {{report: import("../../reports/data.js").RunsReport}} props */
function WhyAnswer({
  report: {
    runs: [run],
  },
}) {
  const linesOf = (/** @type {import("../../reports/data.js").Drawing} */ { output }) =>
    output.flatMap(({ text }) => text);
  const opened = run.other && linesOf(run.other);
  const otherError = run.comparison?.otherError;
  return (
    <>
      {run.diagnostics.length > 0 && (
        <div role="alert" class="failed">
          <List lines={run.diagnostics.map(({ message }) => message)} />
        </div>
      )}
      {run.output.length > 0 && (
        <Card title="Why">
          <Lines lines={linesOf(run)} />
        </Card>
      )}
      {run.status === 0 && otherError && <p>The mod as opened cannot answer: {otherError.message}</p>}
      {opened && (
        <Card title="In the mod as opened">
          {String(opened) === String(linesOf(run)) ? <p>The answer is the same.</p> : <Lines lines={opened} />}
        </Card>
      )}
      <Assumed assumed={run.assumed} />
    </>
  );
}

/** @param {{answer: Reports, isWhy?: boolean}} props */
function Parts({ answer, isWhy }) {
  const { tables, duel, study, run, opened, openedError, leftOut = [], remarks = [] } = answer;
  const warnings = [...remarks, ...leftOut.map(({ message }) => message)];
  if (openedError)
    warnings.push(`Nothing was compared, since the mod as opened cannot answer: ${diagnosticText(openedError)}`);
  return (
    <>
      {warnings.length > 0 && (
        <div class="card partial">
          <List lines={warnings} />
        </div>
      )}
      {tables && opened && <DocumentView report={opened} />}
      {tables && <PackView report={tables} />}
      {study && opened && <FigureChanges now={study} opened={opened} />}
      {study && <DocumentView report={study} />}
      <DuelAnswer answer={answer} />
      {run && !duel && (isWhy ? <WhyAnswer report={run} /> : <RunsView report={run} />)}
    </>
  );
}

/** @param {{asked: import("../engine/use_answer.js").Asked<Reports>, isWhy?: boolean}} props */
export function Answer({ asked: { answer, error, isWorking, progress, again, stop }, isWhy }) {
  // An answer can be large, and most keys and ticks of progress leave it as it is.
  const parts = useMemo(() => answer && <Parts answer={answer} isWhy={isWhy} />, [answer, isWhy]);
  return (
    <>
      <div class="row working">
        {isWorking && [
          <progress value={progress} aria-label="Running" />,
          <button type="button" onClick={stop}>
            Stop
          </button>,
        ]}
      </div>
      {error && !isWorking && (
        <p role="alert" class={error instanceof Stopped ? "" : "failed"}>
          <Words text={error instanceof Stopped ? "Stopped, with no answer." : error.message} />{" "}
          <button type="button" onClick={again}>
            Run again
          </button>
        </p>
      )}
      <div class="answer" aria-busy={isWorking}>
        {parts}
      </div>
    </>
  );
}
