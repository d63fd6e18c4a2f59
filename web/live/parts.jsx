// What several of the live page's panes show.
import { useEffect, useState } from "preact/hooks";

/** @typedef {import("./game.js").Game} Game */

/** @param {{stat: import("./replica.js").ShownStat}} props What is predicted to be spent has another colour. */
export function Bar({ stat: { value, confirmed, min, max } }) {
  const width = (/** @type {number} */ shown) => `${max > min ? ((100 * (shown - min)) / (max - min)).toFixed(1) : 0}%`;
  return (
    <span class="bar">
      {confirmed !== value && <i class="confirmed" style={{ width: width(confirmed) }} />}
      <i style={{ width: width(value) }} />
    </span>
  );
}

/**
 * @param {Game} game
 * @param {string} name
 */
export function captionOf(game, name) {
  const looks = game.entity(name)?.looks;
  if (!looks) return "";
  const kind = name === game.presence.name ? "you" : looks.role || "player";
  return [kind, looks.state.replace(/\.Default$/, ""), !looks.alive && "dead"].filter(Boolean).join(" · ");
}

/** @param {{game: Game, control: import("./game.js").Control}} props */
export function Refusal({ game, control }) {
  return (
    <p class="refusal failed" data-of={control} role="status">
      {game.refusals[control]}
    </p>
  );
}

/** @param {{game: Game, summary: string, command: string}} props It is asked each second, for as long as it is open. */
export function Why({ game, summary, command }) {
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => {
    if (!isOpen) return;
    game.explain(command);
    const timer = setInterval(() => game.explain(command), 1000);
    return () => clearInterval(timer);
  }, [game, command, isOpen]);
  return (
    <details class="why" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      <pre tabIndex={0}>
        {game.presence.isAdmin ? game.explanations.get(command) : "Only the admin's page is told."}
      </pre>
    </details>
  );
}
