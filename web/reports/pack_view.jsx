// The report of `tickwell report`.
import { useMemo } from "preact/hooks";
import { Plot } from "../charts/plot.jsx";
import { Timeline } from "../charts/timeline.js";
import { Card, Id, List, Pill, Words } from "../common/parts.jsx";
import { idCell, numberCell, Table } from "../common/table.jsx";
import { counted, timeText } from "../common/text.js";
import { RoleGraph } from "./role_graph.jsx";

/** @typedef {import("./data.js").PackReport} PackReport */
/** @typedef {import("./data.js").Move} Move */
/** @typedef {import("../common/table.jsx").Cell} Cell */

/** @param {{stat: import("./data.js").Stat}} props */
function StatPlot({ stat }) {
  const { timeline, lines } = useMemo(() => {
    const moving = stat.trials.filter(({ curve }) => curve.steps.length > 2);
    /** @type {import("../charts/plot.jsx").Line[]} */
    const lines = moving.map(({ goal, afterDamage, curve }) => ({
      ...curve,
      label: `${goal} ${afterDamage ? "after damage" : "at rest"}`,
      colour: goal === "fill" ? "--accent" : "--other",
      style: afterDamage ? "dashed" : "plain",
    }));
    return { lines, timeline: new Timeline(1.05 * Math.max(...lines.map(({ steps }) => steps.at(-2) ?? 0))) };
  }, [stat]);
  return lines.length > 0 && <Plot timeline={timeline} title={stat.id} lines={lines} />;
}

/** @param {{stats: PackReport["stats"]}} props */
function Stats({ stats }) {
  if (!stats.length) return null;
  const rows = stats.map(({ id, min, max, initial, raisedBy, attribute, trials }) => [
    idCell(id),
    `${min} to ${max}${raisedBy ? ` (tried with ${raisedBy} more)` : ""}${attribute ? ", an attribute" : ""}`,
    numberCell(initial, String),
    ...trials.map(({ outcome, seconds }) => ({ text: outcome, key: seconds })),
  ]);
  return (
    <Card title="Stats" explanation="From one bound to the other, on a player who stands still in Adventure mode.">
      <Table
        headings={["Stat", "Range", "Starts at", "Fills in", "Fills after damage", "Drains in", "Drains after damage"]}
        rows={rows}
      />
      {stats.map((stat) => (
        <StatPlot key={stat.id} stat={stat} />
      ))}
    </Card>
  );
}

/**
 * @param {string[]} gaps
 * @returns {Cell}
 */
function gapsCell(gaps, summary = "partial") {
  if (!gaps.length) return { text: "whole", content: <span class="passed">whole</span> };
  return {
    text: [summary, ...gaps].join(" "),
    content: (
      <details>
        <summary class="partial">{summary}</summary>
        <List lines={gaps} />
      </details>
    ),
  };
}

/** @param {{title: string, explanation?: string, headings: string[], rows: Cell[][]}} props */
function TableCard({ title, explanation, headings, rows }) {
  return (
    rows.length > 0 && (
      <Card title={title} explanation={explanation}>
        <Table headings={headings} rows={rows} />
      </Card>
    )
  );
}

/** @param {{title: string, explanation: string, headings: string[], moves: Move[]}} props */
function Blows({ headings, moves, ...card }) {
  const rows = moves.map((move) => [
    idCell(move.owner),
    move.name,
    numberCell(move.damage),
    numberCell(move.period, timeText),
    numberCell(move.rate),
    move.cost,
    [move.blows, move.does].filter(Boolean).join("; "),
    gapsCell(move.gaps),
  ]);
  return (
    <TableCard
      {...card}
      headings={[...headings, "Damage", "Period", "A second", "Cost", "What it does", "Run"]}
      rows={rows}
    />
  );
}

/** @param {{moves: Move[]}} props */
function Uses({ moves }) {
  const rows = moves.map((move) => [
    idCell(move.owner),
    move.name,
    move.does || (move.gaps.length ? "unknown" : "changes no stat"),
    move.cost,
    numberCell(move.period, timeText),
    gapsCell(move.gaps),
  ]);
  const headings = ["Item", "Button", "One use", "Cost", "At most every", "Run"];
  return (
    <TableCard
      title="Consumables and spells"
      explanation="Effects are followed to their end."
      headings={headings}
      rows={rows}
    />
  );
}

/** @param {{armor: PackReport["armor"]}} props */
function Armor({ armor }) {
  const rows = armor.map(({ id, slot, resistances, enhancements, stats, gaps }) => [
    idCell(id),
    slot,
    resistances,
    enhancements,
    stats,
    gapsCell(gaps),
  ]);
  const headings = ["Item", "Slot", "Saves", "Adds to damage", "Stats", "Run"];
  return (
    <TableCard
      title="Armour"
      explanation="A flat amount counts first, and then the share."
      headings={headings}
      rows={rows}
    />
  );
}

/** @param {{title: string, kind: string, influences: PackReport["influences"]}} props */
function Influences({ title, kind, influences }) {
  const rows = influences
    .filter((row) => row.kind === kind)
    .map(({ id, when, stat, change, gaps }) => [idCell(id), when, stat, change, gapsCell(gaps)]);
  return <TableCard title={title} headings={["Id", "When", "Stat", "Change", "Run"]} rows={rows} />;
}

/** @param {{title: string, explanation?: string, ids: string[]}} props */
function Ids({ ids, ...card }) {
  return (
    ids.length > 0 && (
      <Card {...card}>
        <p>{ids.map((id, index) => [index > 0 && ", ", <Id id={id} />])}</p>
      </Card>
    )
  );
}

/** @param {{report: PackReport}} props */
function Roles({ report }) {
  const roles = report.roles.map(({ id, health, missing }) => [
    idCell(id),
    numberCell(health, String),
    gapsCell(
      missing.map((file) => `no pack has ${file}`),
      `partial: it lacks ${counted(missing.length, "file")}`,
    ),
  ]);
  const changes = report.changes.map(({ from, to, conditions, where }) => [
    idCell(from),
    idCell(to),
    conditions.join("; ") || "at once",
    where,
  ]);
  return (
    <>
      <TableCard title="Roles" headings={["Role", "Health", "Built"]} rows={roles} />
      {changes.length > 0 && (
        <Card
          title="Role changes"
          explanation="Each needs all of its conditions, and no earlier instruction in its way. A dashed role is not this pack's."
        >
          <RoleGraph report={report} />
          <Table headings={["Role", "Becomes", "When", "Where"]} rows={changes} />
        </Card>
      )}
    </>
  );
}

/** @param {{report: PackReport}} props */
export function PackView({ report }) {
  const { broken, influences } = report;
  const rows = [report.stats, report.armor, influences, report.untried, report.roles].flat();
  const tried = new Set([
    ...rows.map(({ id }) => id),
    ...[...report.weapons, ...report.uses].map(({ owner }) => owner),
    ...report.inert,
  ]);
  return (
    <article>
      <header>
        <h1>
          <Words text={report.title} />
        </h1>
        {broken.length > 0 && <Pill kind="failed">{counted(broken.length, "asset")} left out</Pill>}
        <p>
          {tried.size
            ? `${counted(tried.size, "asset")} tried. A table's headings sort it.`
            : "It has no stat, item, effect or role to try."}
        </p>
      </header>
      {broken.length > 0 && (
        <Card title="Left out" explanation="These did not load, and so are in no table.">
          <List lines={broken.map(({ message }) => message)} />
        </Card>
      )}
      <Stats stats={report.stats} />
      <Blows
        title="Weapons"
        headings={["Item", "Button"]}
        moves={report.weapons}
        explanation="Pressed as often as they may be, on a player with no armour. Figures are means over a combo, with costs always met."
      />
      <Armor armor={report.armor} />
      <Uses moves={report.uses} />
      <Influences title="Items that are held" kind="item" influences={influences} />
      <Influences title="Effects" kind="effect" influences={influences} />
      <TableCard
        title="Not run in full"
        headings={["Id", "Why"]}
        rows={report.untried.map(({ id, gaps }) => [idCell(id), gaps.join("; ")])}
        explanation="These may do more than is shown. Give the game's Assets.zip as a base to fill what is missing."
      />
      <Ids title="Tried in full, and changed no stat" ids={report.inert} />
      <Roles report={report} />
      <Blows
        title="NPCs' attacks"
        headings={["Role", "Attack"]}
        moves={report.attacks}
        explanation="The period is the longer of the chain and the mean pause. A role's own Timeouts and aiming add to it."
      />
      <Ids
        title="Templates and components"
        explanation="No NPC can have these. They are tried only within the roles that use them."
        ids={report.templates}
      />
    </article>
  );
}
