// What the page asks of workbench/desk/, and what it answers. Every request may also have the user's `edits`.
import { Diagnostic, DocumentReport, PackReport, RunsReport } from "../reports/data.js";

export interface Choices {
  own: string[];
  unlikely: string[];
  base: string[];
}

/** With `runs` or `sweeps`, a question is asked many times. */
interface Plan {
  runs?: number;
  sweeps?: string[];
}

/** Only the parts that fit the question are there. `opened` is about the mod as it was opened. */
export interface Reports {
  tables?: PackReport;
  duel?: DocumentReport;
  study?: DocumentReport;
  run?: RunsReport;
  opened?: DocumentReport;
  openedError?: Diagnostic;
  leftOut?: Diagnostic[];
  remarks?: string[];
}

export interface Findings {
  findings: Diagnostic[];
  games: string;
  unchecked: string;
}

/** By name: the request's members, and the answer's. */
export interface Questions {
  wanted: [{ pack: "mod" | "base" }, { wanted: { path: string }[] }];
  unpack: [{ pack: "mod" | "base"; name: string; archive: Blob }, { contents: Contents; fault?: Diagnostic }];
  check: [{ game?: string }, Findings];
  fixes: [{ game?: string }, { files: { file: string; after: string; count: number }[] }];
  schemas: [{}, { schemas: { folder: string; json: string }[] }];
  choices: [{}, { items: Choices; roles: Choices; stats: Choices; buttons: string[] }];
  completions: [{ earlier: string[]; line: string; start: string }, { words: string[] }];
  tables: [{}, Reports];
  duel: [
    Plan & {
      weapon: string;
      against: string;
      button: string;
      hold: string;
      within: string;
      armor: string[];
      theirArmor: string[];
    },
    Reports,
  ];
  scenario: [Plan & { name: string; script: string }, Reports];
}

/** A pack for the engine. The files that it reads lie end to end in `bytes`. */
export interface Contents {
  name: string;
  paths: string[];
  sizes: number[];
  /** For each path, where its bytes start, or -1. */
  starts: number[];
  bytes: Uint8Array;
}

/** Text by path, or null for a file that is deleted. */
export type Edits = Record<string, string | null>;

/** All that an answer depends on. */
export interface Packs {
  mod?: Contents;
  base?: Contents;
  edits?: Edits;
}
