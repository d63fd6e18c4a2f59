// What the workbench writes for the reports to draw.
import { Curves, Histogram } from "../charts/figures.jsx";
import { Series } from "../charts/steps.js";

export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  severity: "note" | "warning" | "error";
  code: string;
  message: string;
  text: string;
  fix: string;
}

/** What is drawn of one version's run. */
export interface Drawing {
  file: string;
  status: number;
  ticks: number;
  elapsed: number;
  time: string;
  tracks: { entity: string; name: string; value: Series; min: Series; max: Series }[];
  bands: { entity: string; kind: string; name: string; on: Series }[];
  days: Series;
  events: { elapsed: number; time: string; kind: string; entity: string; text: string }[];
  expectations: { line: number; elapsed: number; text: string; passed: number; failed: number; message: string }[];
  dropped: { kind: string; count: number }[];
  assumed: { text: string; file: string; line: number; count: number; remedy: string }[];
  output: { elapsed: number; text: string[] }[];
  notes: string[];
  diagnostics: Diagnostic[];
}

export interface Comparison {
  compared: boolean;
  verdict: string;
  parted: number | null;
  otherError: Diagnostic | null;
  otherLeftOut: Diagnostic[];
  differences: { subject: string; measure: string; own: string; other: string; elapsed: number | null; when: string }[];
}

export interface Run extends Drawing {
  entities: number;
  recordedEntities: number;
  comparison?: Comparison;
  other?: Drawing;
}

export interface RunsReport {
  kind: "runs";
  otherPack: string;
  runs: Run[];
}

export interface Stat {
  id: string;
  min: number;
  max: number;
  initial: number;
  raisedBy: number;
  attribute: boolean;
  trials: { goal: string; afterDamage: boolean; outcome: string; seconds: number | null; curve: Series }[];
}

export interface Move {
  owner: string;
  name: string;
  blows: string;
  cost: string;
  does: string;
  gaps: string[];
  damage: number | null;
  period: number | null;
  rate: number | null;
}

export interface PackReport {
  kind: "pack";
  title: string;
  broken: Diagnostic[];
  stats: Stat[];
  weapons: Move[];
  uses: Move[];
  attacks: Move[];
  armor: { id: string; slot: string; stats: string; resistances: string; enhancements: string; gaps: string[] }[];
  influences: { kind: string; id: string; when: string; stat: string; change: string; gaps: string[] }[];
  untried: { id: string; gaps: string[] }[];
  inert: string[];
  templates: string[];
  roles: { id: string; missing: string[]; health: number }[];
  changes: { from: string; to: string; conditions: string[]; where: string }[];
}

export interface Part {
  title: string;
  alignment: string;
  rows: { cells: string[] }[];
  remarks: string[];
  histograms: Histogram[];
  curves: Curves[];
}

export interface DocumentReport {
  kind: "document";
  title: string;
  summary: string;
  parts: Part[];
}

export type Report = RunsReport | PackReport | DocumentReport;
