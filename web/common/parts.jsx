// Small parts of every page. Text only ever becomes text nodes, since ids and names come from strangers' packs.
import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** @typedef {import("preact").ComponentChildren} Children */
/**
 * How a page with an editor turns text into links. A report file has none.
 * @typedef {object} Linker
 * @property {(text: string) => {text: string, title?: string, open?: () => void}[]} places Cuts text at each `FILE:LINE`.
 * @property {(id: string) => (() => void) | undefined} asset
 */

export const Links = createContext(/** @type {Linker} */ ({ places: (text) => [{ text }], asset: () => undefined }));

/**
 * Lets a long id or path wrap between its words.
 * @param {string} text
 */
function wrappable(text) {
  if (!/\S{16}/.test(text)) return text;
  return text.split(/(?<=[_/]|\.(?=[A-Z]))/).flatMap((part) => [part, <wbr />]);
}

/** @param {{open?: () => void, title?: string, children: Children}} props */
function Link({ open, title, children }) {
  const follow = (/** @type {Event} */ event) => {
    event.preventDefault();
    open?.();
  };
  return open ? (
    <a href="#editor" title={title} onClick={follow}>
      {children}
    </a>
  ) : (
    children
  );
}

/** @param {{text: string}} props */
export function Words({ text }) {
  return useContext(Links)
    .places(text)
    .map((part) => (
      <Link open={part.open} title={part.title}>
        {wrappable(part.text)}
      </Link>
    ));
}

/** @param {{id: string}} props */
export function Id({ id }) {
  return (
    <b>
      <Link open={useContext(Links).asset(id)}>{wrappable(id)}</Link>
    </b>
  );
}

/** @param {{title: string, explanation?: string, children?: Children}} props */
export function Card({ title, explanation, children }) {
  return (
    <section class="card">
      <h2>
        <Words text={title} />
      </h2>
      {explanation && <p>{explanation}</p>}
      {children}
    </section>
  );
}

/** @param {{kind: "passed" | "failed" | "partial", children: Children}} props */
export function Pill({ kind, children }) {
  return <span class={`pill ${kind}`}>{children}</span>;
}

/** @param {{lines: string[]}} props */
export function List({ lines }) {
  return (
    <ul>
      {lines.map((line) => (
        <li>
          <Words text={line} />
        </li>
      ))}
    </ul>
  );
}

/** @param {{lines: string[]}} props */
export function Lines({ lines }) {
  return (
    <pre>
      <Words text={lines.join("\n")} />
    </pre>
  );
}
