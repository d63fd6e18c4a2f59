import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../common/text.js";

/** @typedef {import("./game.js").Game} Game */

/** @param {{transcript: Game["transcript"], isShown: boolean}} props It follows its end, unless the user has scrolled up. */
function Log({ transcript: { lines, total }, isShown }) {
  const log = useRef(/** @type {HTMLPreElement | null} */ (null));
  const follows = useRef(true);
  if (lines.at(-1)?.style === "command") follows.current = true;
  useLayoutEffect(() => {
    if (follows.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [total, isShown]);
  const noteScroll = () => {
    if (log.current) follows.current = log.current.scrollHeight - log.current.scrollTop - log.current.clientHeight < 40;
  };
  return (
    <pre id="log" class="rows" role="log" tabIndex={0} ref={log} onScroll={noteScroll}>
      {total > lines.length && <div class="partial">Not kept: {counted(total - lines.length, "earlier line")}.</div>}
      {lines.map(({ number, text, style }) => (
        <div key={number} class={style}>
          {text}
        </div>
      ))}
    </pre>
  );
}

/** @param {{game: Game}} props */
function Prompt({ game }) {
  const { commands } = game.transcript;
  const [draft, setDraft] = useState("");
  // How far back in the history it is. At 0 it shows the draft.
  const [back, setBack] = useState(0);
  const text = back > 0 ? commands[commands.length - back] : draft;
  const type = (/** @type {string} */ typed) => {
    setDraft(typed);
    setBack(0);
  };
  const browse = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    setBack(Math.min(Math.max(back + step, 0), commands.length));
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (text.trim()) game.run(text);
    type("");
  };
  const { isAdmin } = game.presence;
  return (
    <form class="controls" onSubmit={submit}>
      <input
        id="command"
        maxLength={900}
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        aria-label="Command"
        disabled={!isAdmin}
        placeholder={isAdmin ? "help" : "This needs the admin's address."}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={browse}
      />
    </form>
  );
}

/** @param {{game: Game, isShown: boolean}} props */
export function Console({ game, isShown }) {
  return (
    <section id="console" class={game.presence.isAdmin ? "pane" : "pane closed"} aria-label="Console">
      <h2>Console</h2>
      <Log transcript={game.transcript} isShown={isShown} />
      <Prompt game={game} />
    </section>
  );
}
