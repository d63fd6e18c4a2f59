import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyField, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, foldGutter, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";
import { jsonCompletion, scenarioCompletion } from "./completion.js";
import { hasFix, offsetOf } from "./fixes.js";

/** @typedef {import("../../reports/data.js").Diagnostic} Diagnostic */
/**
 * @typedef {object} Props
 * @property {string} path
 * @property {string} text With `\n` between its lines.
 * @property {import("../answers.js").Packs} packs
 * @property {(text: string) => void} [onChange] Without it, the text cannot be changed.
 * @property {Diagnostic[]} [findings] About this very text. Without them, the earlier ones stay marked.
 * @property {{line: number, column?: number}} [target] The cursor goes there whenever this is another object.
 */

/** Marks a change that the editor's owner made, and so need not be told of. */
const fromOutside = Annotation.define();

/** By path, the text, cursor and undo history of files that were shown. @type {Map<string, {doc: string}>} */
const putAside = new Map();
const keptFields = { history: historyField };

/** @param {() => Props} props */
function extensions(props) {
  const { path, onChange } = props();
  const isScenario = /\.tick$/i.test(path);
  /** @type {import("@codemirror/autocomplete").CompletionSource} */
  const complete = (context) =>
    (isScenario ? scenarioCompletion(props().packs) : jsonCompletion(path, props().packs))(context);
  const tell = (/** @type {import("@codemirror/view").ViewUpdate} */ update) => {
    const isUsers = update.transactions.some((each) => each.docChanged && !each.annotation(fromOutside));
    if (isUsers) props().onChange?.(update.state.doc.toString());
  };
  return [
    [lineNumbers(), highlightActiveLine(), history(), search(), EditorView.lineWrapping],
    /\.json$/i.test(path)
      ? [
          json(),
          syntaxHighlighting(classHighlighter),
          foldGutter(),
          lintGutter(),
          bracketMatching(),
          closeBrackets(),
          indentOnInput(),
        ]
      : [],
    autocompletion({ override: [complete], icons: false }),
    // Tab moves the focus unless it takes a completion, so the keyboard is never trapped.
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      ...lintKeymap,
    ]),
    EditorState.readOnly.of(!onChange),
    EditorView.contentAttributes.of({ "aria-label": path }),
    EditorView.updateListener.of(tell),
  ];
}

/**
 * @param {string} text
 * @param {Diagnostic} finding
 * @returns {import("@codemirror/lint").Diagnostic}
 */
function markOf(text, finding) {
  const from = offsetOf(text, finding);
  /** @type {import("@codemirror/lint").Action} */
  const fix = {
    name: `Write ${finding.fix}`,
    apply: (view, from, to) => view.dispatch({ changes: { from, to, insert: finding.fix } }),
  };
  return {
    from,
    to: text.startsWith(finding.text, from) ? from + finding.text.length : from,
    severity: finding.severity === "note" ? "info" : finding.severity,
    message: finding.message,
    actions: hasFix(finding) ? [fix] : [],
  };
}

/**
 * The least change that makes one text the other, so that the cursor and the marks stay where they are.
 * @param {string} before
 * @param {string} after
 */
function changeBetween(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) ++start;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) ++end;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

/**
 * Give each file its own `key`.
 * @param {Props} props
 */
export function Editor(props) {
  const { path, text, findings, target } = props;
  const parent = useRef(/** @type {HTMLDivElement | null} */ (null));
  const editor = useRef(/** @type {EditorView | undefined} */ (undefined));
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const config = { doc: text, extensions: extensions(() => latest.current) };
    const earlier = putAside.get(path);
    const state =
      earlier?.doc === text ? EditorState.fromJSON(earlier, config, keptFields) : EditorState.create(config);
    const view = new EditorView({ state, parent: parent.current ?? undefined });
    editor.current = view;
    return () => {
      putAside.set(path, view.state.toJSON(keptFields));
      view.destroy();
    };
  }, []);
  useLayoutEffect(() => {
    const shown = editor.current?.state.doc.toString() ?? text;
    if (shown !== text)
      editor.current?.dispatch({ changes: changeBetween(shown, text), annotations: fromOutside.of(true) });
  }, [text]);
  useLayoutEffect(() => {
    if (findings)
      editor.current?.dispatch(
        setDiagnostics(
          editor.current.state,
          findings.map((each) => markOf(text, each)),
        ),
      );
  }, [findings]);
  useLayoutEffect(() => {
    if (!target) return;
    const anchor = offsetOf(text, target);
    editor.current?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    editor.current?.focus();
  }, [target]);
  return <div class="editor" ref={parent} />;
}
