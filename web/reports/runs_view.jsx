// The report of `tickwell run`.
import { useMemo } from "preact/hooks";
import { Lane } from "../charts/lane.jsx";
import { Plot } from "../charts/plot.jsx";
import { stretches } from "../charts/steps.js";
import { ZoomControls } from "../charts/time_chart.jsx";
import { Timeline } from "../charts/timeline.js";
import { Card, Pill, Words } from "../common/parts.jsx";
import { Table } from "../common/table.jsx";
import { counted, timeText } from "../common/text.js";
import { drawingsOf } from "./run_drawing.js";
import { Assumed, diagnosticText, Differences, Expectations, gameTime, Notes, Output, Story } from "./run_tables.jsx";

/** @typedef {import("./data.js").Run} Run */

/**
 * @param {Run} run
 * @returns {{kind: "passed" | "failed", text: string}}
 */
function outcomeOf({ status, expectations, comparison }) {
  const all = counted(expectations.length, "expectation");
  if (status === 2) return { kind: "failed", text: "stopped by an error" };
  if (comparison?.otherError) return { kind: "failed", text: "the other version could not be run" };
  if (status === 1)
    return { kind: "failed", text: `${expectations.filter((line) => line.failed).length} of ${all} failed` };
  return { kind: "passed", text: expectations.length ? `${all} passed` : "ran to its end" };
}

/** @param {{run: Run}} props */
function Heading({ run }) {
  const { kind, text } = outcomeOf(run);
  const error = run.status === 2 && run.diagnostics.at(-1);
  const differences = run.comparison?.differences.length ?? 0;
  return (
    <header>
      <h1>
        <Words text={run.file} />
      </h1>
      <Pill kind={kind}>{text}</Pill>
      {run.assumed.length > 0 && <Pill kind="partial">{counted(run.assumed.length, "assumption")}</Pill>}
      {differences > 0 && <Pill kind="partial">{counted(differences, "difference")}</Pill>}
      {Boolean(run.comparison?.otherLeftOut.length) && <Pill kind="failed">the other version is broken</Pill>}
      <p>
        {timeText(run.elapsed)} in {counted(run.ticks, "tick")}, to {gameTime(run.time)} in the game.
      </p>
      {error && (
        <p class="failed">
          <Words text={diagnosticText(error)} />
        </p>
      )}
    </header>
  );
}

/** @param {{run: Run, otherPack: string}} props */
export function Charts({ run, otherPack }) {
  const { timeline, drawings } = useMemo(() => {
    const end = Math.max(run.elapsed, run.other?.elapsed ?? 0);
    const nights = stretches(run.bands.find(({ kind }) => kind === "night")?.on.steps ?? [], run.elapsed);
    const marks = { nights, days: run.days.steps, parted: run.comparison?.parted };
    return { timeline: new Timeline(end, marks), drawings: drawingsOf(run, otherPack, end) };
  }, [run, otherPack]);
  if (!drawings.length) return null;
  return (
    <div>
      <p class="hint">
        Point or tap for values. Drag or pinch to zoom. On a chart, the arrow keys go from change to change, + and −
        zoom, and 0 shows all.
        {timeline.parted !== null && " The red line is where the runs part."}
      </p>
      <ZoomControls timeline={timeline} />
      {drawings.map(({ entity, plots, lanes }) => (
        <Card key={entity} title={entity || "The world"}>
          {plots.map((plot) => (
            <Plot key={plot.title} timeline={timeline} {...plot} />
          ))}
          {lanes.map((lane) => (
            <Lane timeline={timeline} {...lane} />
          ))}
        </Card>
      ))}
    </div>
  );
}

/** @param {{runs: Run[]}} props */
function Summary({ runs }) {
  const outcomes = runs.map(outcomeOf);
  const failures = outcomes.filter(({ kind }) => kind === "failed").length;
  const rows = runs.map((run, index) => [
    {
      text: run.file,
      content: (
        <a href={`#run-${index + 1}`}>
          <Words text={run.file} />
        </a>
      ),
    },
    { text: outcomes[index].text, content: <Pill kind={outcomes[index].kind}>{outcomes[index].text}</Pill> },
    [run.comparison?.verdict, run.assumed.length > 0 && `It rests on ${counted(run.assumed.length, "assumption")}.`]
      .filter(Boolean)
      .join(" "),
  ]);
  return (
    <nav aria-label="Scenarios">
      <header>
        <h1>{counted(runs.length, "scenario")}</h1>
        {failures > 0 ? (
          <a href={`#run-${outcomes.findIndex(({ kind }) => kind === "failed") + 1}`}>
            <Pill kind="failed">{failures} failed</Pill>
          </a>
        ) : (
          <Pill kind="passed">all passed</Pill>
        )}
      </header>
      <div class="card">
        <Table headings={["Scenario", "Outcome", "Remarks"]} rows={rows} />
      </div>
    </nav>
  );
}

/** @param {{report: import("./data.js").RunsReport}} props */
export function RunsView({ report: { runs, otherPack } }) {
  return (
    <>
      {runs.length > 1 && <Summary runs={runs} />}
      {runs.map((run, index) => (
        <article id={`run-${index + 1}`}>
          <Heading run={run} />
          {run.comparison && <Differences comparison={run.comparison} otherPack={otherPack} />}
          <Expectations run={run} />
          <Assumed assumed={run.assumed} />
          <Output run={run} />
          <Charts run={run} otherPack={otherPack} />
          <Story run={run} />
          <Notes run={run} otherPack={otherPack} />
        </article>
      ))}
    </>
  );
}
