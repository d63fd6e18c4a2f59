// The buttons of what the player holds.
import { useRef } from "preact/hooks";
import { Refusal } from "./parts.jsx";

/** @typedef {import("./game.js").Game} Game */

/** @param {{game: Game, button: import("./messages").Button}} props A pointer holds it down, and a key taps it. */
function ItemButton({ game, button }) {
  const isDown = useRef(false);
  const readyIn = game.replica.readyIn(button.button);
  const isMissing = button.refusal === "no-root";
  const state = readyIn > 0 ? `${readyIn.toFixed(1)} s` : "ready";
  const hold = (/** @type {PointerEvent} */ event) => {
    if (event.button !== 0) return;
    isDown.current = true;
    game.press(button, true);
  };
  const letGo = () => {
    if (isDown.current) game.release(button);
    isDown.current = false;
  };
  return (
    <button
      class={readyIn > 0 || isMissing ? "ability cooling" : "ability"}
      data-button={button.name}
      title={[button.root, button.item].filter(Boolean).join(" of ")}
      onPointerDown={hold}
      onPointerUp={letGo}
      onPointerLeave={letGo}
      onPointerCancel={letGo}
      onContextMenu={(event) => event.preventDefault()}
      onClick={(event) => event.detail === 0 && game.press(button, false)}
    >
      {button.name} <small>{isMissing ? "root missing" : state}</small>
    </button>
  );
}

/** @param {{game: Game}} props */
export function Buttons({ game }) {
  if (game.buttons.length === 0) return null;
  return (
    <div id="buttons">
      <div class="controls">
        {game.buttons.map((button) => (
          <ItemButton key={button.button} game={game} button={button} />
        ))}
        <span class="caption">{game.isSelfSelected ? "with no target" : `yours, on ${game.selected}`}</span>
      </div>
      <Refusal game={game} control="press" />
    </div>
  );
}
