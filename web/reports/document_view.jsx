// Many runs, a sweep or a diff: tables, histograms and curves.
import { CurvesFigure, HistogramFigure } from "../charts/figures.jsx";
import { Card, Words } from "../common/parts.jsx";
import { Table } from "../common/table.jsx";

/** @param {{part: import("./data.js").Part}} props */
function PartTable({
  part: {
    rows: [headings, ...rows],
    alignment,
  },
}) {
  const keyed = rows.map(({ cells }) =>
    cells.map((text, column) => {
      if (alignment[column] !== ">") return text;
      const number = parseFloat(text);
      return { text, key: Number.isNaN(number) ? null : number };
    }),
  );
  return <Table headings={headings.cells} rows={keyed} />;
}

/** @param {{part: import("./data.js").Part}} props */
function PartCard({ part }) {
  const hasTable = part.rows.length > 1;
  if (!hasTable && !part.remarks.length && !part.curves.length && !part.histograms.length) return null;
  return (
    <Card title={part.title}>
      {hasTable && <PartTable part={part} />}
      {part.remarks.map((remark) => (
        <p class="remark">
          <Words text={remark} />
        </p>
      ))}
      {part.curves.map((curves) => (
        <CurvesFigure curves={curves} />
      ))}
      {part.histograms.map((histogram) => (
        <HistogramFigure histogram={histogram} />
      ))}
    </Card>
  );
}

/** @param {{report: import("./data.js").DocumentReport, children?: import("preact").ComponentChildren}} props */
export function DocumentView({ report, children }) {
  return (
    <article>
      <header>
        <h1>
          <Words text={report.title} />
        </h1>
        <p class="verdict">{report.summary}</p>
        {children}
      </header>
      {report.parts.map((part) => (
        <PartCard part={part} />
      ))}
    </article>
  );
}
