// The script of a report file.
import { render } from "preact";
import { DocumentView } from "./document_view.jsx";
import { PackView } from "./pack_view.jsx";
import { RunsView } from "./runs_view.jsx";

/** @param {{report: import("./data.js").Report}} props */
function ReportView({ report }) {
  if (report.kind === "runs") return <RunsView report={report} />;
  return report.kind === "pack" ? <PackView report={report} /> : <DocumentView report={report} />;
}

const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
render(<ReportView report={data} />, /** @type {HTMLElement} */ (document.querySelector("main")));
