// Which role becomes which, and when.
import dagre from "@dagrejs/dagre";
import { useMemo } from "preact/hooks";

/** @typedef {import("./data.js").PackReport} PackReport */
/** @typedef {{x: number, y: number, width: number, height: number}} Box By its middle. */

const [letterWidth, lineHeight, lettersInALine, mostLines] = [6.4, 15, 34, 5];
/** Laying out takes time that grows faster than the graph. */
const mostArrows = 150;

/** @param {string[]} conditions */
function labelLines(conditions) {
  const words = new RegExp(`\\S.{0,${lettersInALine - 1}}(?=\\s|$)|\\S+`, "g");
  const lines = conditions.length ? conditions.flatMap((condition) => condition.match(words) ?? []) : ["at once"];
  return lines.length > mostLines ? [...lines.slice(0, mostLines - 1), "(the table has the rest)"] : lines;
}

/**
 * The changes in groups that share no role. Each is drawn by itself, so that they can wrap on a narrow screen.
 * @param {PackReport["changes"]} changes
 */
function families(changes) {
  const graph = new dagre.graphlib.Graph();
  for (const { from, to } of changes) graph.setEdge(`role ${from}`, `role ${to}`);
  const members = dagre.graphlib.alg.components(graph).map((roles) => new Set(roles));
  return members.map((roles) => changes.filter(({ from }) => roles.has(`role ${from}`)));
}

/** @param {PackReport["changes"]} changes */
function layOut(changes) {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ ranksep: 30, nodesep: 16, marginx: 4, marginy: 4 });
  changes.forEach(({ from, to, conditions }, index) => {
    // The prefix keeps an id such as `constructor` apart from what every object has.
    for (const id of [from, to]) graph.setNode(`role ${id}`, { label: id, width: 28 + 8 * id.length, height: 34 });
    const lines = labelLines(conditions);
    const width = 8 + letterWidth * Math.max(...lines.map((line) => line.length));
    graph.setEdge(
      `role ${from}`,
      `role ${to}`,
      { lines, width, height: lineHeight * lines.length + 6, labelpos: "c" },
      String(index),
    );
  });
  dagre.layout(graph);
  /** @type {(Box & {label: string})[]} */
  const boxes = graph.nodes().map((id) => graph.node(id));
  /** @type {(Box & {lines: string[], points: {x: number, y: number}[]})[]} */
  const arrows = graph.edges().map((edge) => graph.edge(edge));
  return { width: graph.graph().width, height: graph.graph().height, boxes, arrows };
}

/** @param {Box} box */
function corner({ x, y, width, height }) {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** @param {{changes: PackReport["changes"], known: Set<string>}} props */
function Family({ changes, known }) {
  const { width, height, boxes, arrows } = useMemo(() => layOut(changes), [changes]);
  const through = (/** @type {{x: number, y: number}[]} */ points) =>
    "M" + points.map(({ x, y }) => `${x} ${y}`).join("L");
  return (
    <svg
      class="graph"
      viewBox={`0 0 ${width} ${height}`}
      width={width}
      role="img"
      aria-label="The changes that the table lists"
    >
      <marker id="head" viewBox="0 0 8 8" refX={7} refY={4} markerWidth={6} markerHeight={6} orient="auto">
        <polygon points="0,0 8,4 0,8" />
      </marker>
      {arrows.map((arrow) => (
        <path d={through(arrow.points)} marker-end="url(#head)" />
      ))}
      {arrows.map((arrow) => (
        <g class="label">
          <rect {...corner(arrow)} />
          {arrow.lines.map((line, index) => (
            <text x={arrow.x} y={corner(arrow).y + lineHeight * (index + 1) - 1}>
              {line}
            </text>
          ))}
        </g>
      ))}
      {boxes.map((box) => (
        <g class={known.has(box.label) ? "role" : "role elsewhere"}>
          <rect {...corner(box)} rx={8} />
          <text x={box.x} y={box.y + 5}>
            {box.label}
          </text>
        </g>
      ))}
    </svg>
  );
}

/** @param {{report: PackReport}} props */
export function RoleGraph({ report }) {
  const groups = useMemo(() => families(report.changes), [report]);
  const known = new Set(report.roles.map(({ id }) => id));
  return (
    <div class="graphs">
      {groups.map((changes) =>
        changes.length > mostArrows ? (
          <p>
            The {changes.length} changes around {changes[0].from} are too many to draw.
          </p>
        ) : (
          <Family changes={changes} known={known} />
        ),
      )}
    </div>
  );
}
