// The parts of a run's report that are words.
import { Card, Lines, List, Pill, Words } from "../common/parts.jsx";
import { numberCell, Table } from "../common/table.jsx";
import { counted, placeText, timeText } from "../common/text.js";

/** @typedef {import("./data.js").Run} Run */

/** @param {string} time */
export function gameTime(time) {
  return time.replace("T", " ").replace("Z", "");
}

/** @param {import("./data.js").Diagnostic} diagnostic */
export function diagnosticText(diagnostic) {
  return [placeText(diagnostic), diagnostic.severity, diagnostic.message].filter(Boolean).join(": ");
}

/** @param {{comparison: import("./data.js").Comparison, otherPack: string}} props */
export function Differences({ comparison, otherPack }) {
  const rows = comparison.differences.map(({ subject, measure, own, other, elapsed, when }) => [
    subject,
    measure,
    own,
    other,
    { text: when, key: elapsed },
  ]);
  return (
    <Card title="Differences">
      <p class="verdict">{comparison.verdict}</p>
      {comparison.otherError && (
        <p class="failed">
          <Words text={diagnosticText(comparison.otherError)} />
        </p>
      )}
      {comparison.otherLeftOut.map(({ message }) => (
        <p class="partial">
          <Words text={`In ${otherPack}, ${message}`} />
        </p>
      ))}
      {rows.length > 0 && <Table headings={["Of", "What", "This run", otherPack, "First differs"]} rows={rows} />}
    </Card>
  );
}

/** @param {{assumed: Run["assumed"]}} props */
export function Assumed({ assumed }) {
  if (!assumed.length) return null;
  const rows = assumed.map((each) => [each.text, placeText(each), numberCell(each.count), each.remedy]);
  return (
    <Card title="Assumed">
      <Table
        headings={["Tickwell did not do all that the game would", "Where", "Times", "To assume less"]}
        rows={rows}
      />
    </Card>
  );
}

/** @param {{run: Run}} props */
export function Expectations({ run }) {
  if (!run.expectations.length) return null;
  const rows = run.expectations.map(({ line, elapsed, text, passed, failed, message }) => {
    const outcome = failed ? "failed" : "passed";
    const content = (
      <div>
        <Pill kind={outcome}>{outcome}</Pill> <code>{text}</code>
        {message && <p>{message}</p>}
      </div>
    );
    return [
      { text: `${outcome} ${text} ${message}`, content },
      numberCell(line),
      numberCell(elapsed, timeText),
      numberCell(passed),
      numberCell(failed),
    ];
  });
  return (
    <Card title="Expectations">
      <Table headings={["Command", "Line", "After", "Times held", "Times failed"]} rows={rows} />
    </Card>
  );
}

/** @param {{run: Run}} props */
export function Output({ run }) {
  if (!run.output.length) return null;
  const rows = run.output.map(({ elapsed, text }) => [
    numberCell(elapsed, timeText),
    { text: text.join(" "), content: <Lines lines={text} /> },
  ]);
  return (
    <Card title="Output">
      <Table headings={["After", "Printed"]} rows={rows} />
    </Card>
  );
}

/** @param {{run: Run}} props */
export function Story({ run }) {
  const events = run.events.filter(({ kind }) => kind === "role" || kind === "death");
  if (!events.length) return null;
  const rows = events.map(({ time, elapsed, entity, text }) => [
    `${entity} ${text}`,
    numberCell(elapsed, timeText),
    gameTime(time),
  ]);
  return (
    <Card title="Role changes and deaths">
      <Table headings={["What happened", "After", "Game time"]} rows={rows} />
    </Card>
  );
}

/** @param {{run: Run, otherPack: string}} props */
export function Notes({ run, otherPack }) {
  /** @type {(dropped: Run["dropped"], whose: string) => string[]} */
  const noRoom = (dropped, whose) =>
    dropped.map(
      ({ kind, count }) => `${counted(count, "later event")} of the kind “${kind}”${whose} had no room in this report.`,
    );
  const coverage = `This covers ${run.recordedEntities} of ${run.entities} entities. Name others with \`watch\`.`;
  const notes = [
    ...run.notes,
    ...(run.recordedEntities < run.entities ? [coverage] : []),
    ...noRoom(run.dropped, ""),
    ...noRoom(run.other?.dropped ?? [], ` in ${otherPack}`),
    ...run.diagnostics.map(diagnosticText),
  ];
  return (
    notes.length > 0 && (
      <Card title="Notes">
        <List lines={notes} />
      </Card>
    )
  );
}
