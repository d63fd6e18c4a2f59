// The server's text messages. Those that only the page gets come from apps/tickwell/server/page_feed.cpp.
import type { Forecast } from "./replica.js";

export type Pulse = { type: "pulse"; edition: number; life: string; world: string; worlds: string[] };

export type List = {
  type: "list";
  search: string;
  page: number;
  pageSize: number;
  matches: number;
  named: number;
  total: number;
  names: string[];
};

export type Events = { type: "events"; total: number; events: { time: string; name: string; text: string }[] };
export type Problems = { type: "problems"; total: number; problems: { file: string; line: number; message: string }[] };
export type Button = Forecast & { button: number; name: string; item: string; root: string; refusal: string };

export type Message =
  | { type: "welcome"; name: string; secret: string; admin: boolean }
  | { type: "waiting"; reason: string }
  | { type: "elsewhere"; world: string; address: string }
  | { type: "names"; names: Record<string, string> }
  | { type: "reply"; id: string; refused: boolean; lines: string[] }
  | { type: "output"; missed: number; lines: string[] }
  | { type: "buttons"; buttons: Button[] }
  | Pulse
  | List
  | Events
  | Problems;
