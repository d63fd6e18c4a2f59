// What only the page's own player has: coming back to life, travel, and the connection.
import { useState } from "preact/hooks";
import { Refusal } from "./parts.jsx";

/** @typedef {{game: import("./game.js").Game}} Props */

/** @param {Props} props */
function Travel({ game }) {
  const { worlds } = game.pulse;
  const [chosen, choose] = useState("");
  if (worlds.length === 0) return null;
  const world = worlds.includes(chosen) ? chosen : worlds[0];
  return (
    <>
      <select id="destination" aria-label="World" value={world} onChange={(event) => choose(event.currentTarget.value)}>
        {worlds.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <button id="travel" onClick={() => game.travel(world)}>
        Travel
      </button>
    </>
  );
}

/** @param {Props} props */
export function PlayerActions({ game }) {
  const isDead = game.entity(game.presence.name)?.looks.alive === false;
  return (
    <div id="actions">
      <div class="controls">
        {isDead && (
          <button id="respawn" class="main" onClick={() => game.respawn()}>
            You are dead. Respawn
          </button>
        )}
        {game.isSelfSelected && <Travel game={game} />}
      </div>
      <Refusal game={game} control="player" />
    </div>
  );
}

/** @param {Props} props */
export function PlayerSettings({ game: { presence, pulse, buttons } }) {
  const { connection, identity } = presence;
  return (
    <div id="settings">
      <label class="controls">
        Added latency
        <input
          id="latency"
          type="range"
          min="0"
          max="2000"
          step="50"
          value={connection.latency}
          onInput={(event) => (connection.latency = event.currentTarget.valueAsNumber)}
        />
        <output>{connection.latency} ms</output>
      </label>
      {buttons.length === 0 && (
        <p class="hint">
          {pulse.edition === 1
            ? "An item's buttons need a scenario that starts with the line “edition 2”."
            : `Nothing that you hold has buttons. The admin can type: equip ${presence.name} weapon ITEM`}
        </p>
      )}
      <p class="hint">
        This browser remembers your player. <a href={identity.addressAt(location.href)}>This link</a> signs in as it
        from any other, so keep it to yourself.
      </p>
    </div>
  );
}
