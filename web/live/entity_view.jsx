// The selected entity. Its list scrolls, while its name above and the selected stat below stay in sight.
import { Words } from "../common/parts.jsx";
import { counted, exactText } from "../common/text.js";
import { Buttons } from "./buttons.jsx";
import { Bar, Why, captionOf } from "./parts.jsx";
import { PlayerActions, PlayerSettings } from "./player.jsx";
import { StatPanel } from "./stat_panel.jsx";

/** @typedef {import("./game.js").Game} Game */

const slotNames = ["head", "chest", "hands", "legs", "weapon", "utility"];

/** @param {{game: Game, stat: import("./replica.js").ShownStat}} props */
function StatRow({ game, stat }) {
  const { type, value, min, max } = stat;
  const range = min === 0 ? exactText(max) : `${exactText(min)} to ${exactText(max)}`;
  return (
    <button
      class="row stat"
      data-stat={type.id}
      aria-pressed={type.id === game.selectedStat}
      onClick={() => game.select(game.selected, type.id)}
    >
      <span>
        <Words text={type.id} />
      </span>
      <span class="amount">
        <b>{exactText(value)}</b> of {range}
      </span>
      <Bar stat={stat} />
    </button>
  );
}

/** @param {{id: string, title: string, chips: {name: string, detail: string, isPredicted?: boolean}[]}} props */
function Chips({ id, title, chips }) {
  if (chips.length === 0) return null;
  return (
    <div id={id} class="chips">
      <h3>{title}</h3>
      {chips.map(({ name, detail, isPredicted }) => (
        <span class={isPredicted ? "chip partial" : "chip"}>
          <Words text={name} /> <small>{detail}</small>
        </span>
      ))}
    </div>
  );
}

/** @param {(string | false)[]} parts */
const joined = (parts) => parts.filter(Boolean).join(", ");

/** @param {{game: Game, entity: import("./replica.js").Entity}} props */
function Belongings({ game: { replica }, entity }) {
  const effects = replica.effects(entity.looks.id).map(({ id, stacks, infinite, left, isPredicted }) => ({
    name: id,
    detail: joined([stacks > 1 && `${stacks} stacks`, infinite ? "lasting" : `${left.toFixed(1)} s`]),
    isPredicted,
  }));
  const gear = entity.gear.map(({ slot, item, broken }) => ({
    name: item,
    detail: joined([slotNames[slot], broken && "broken"]),
  }));
  const cooldowns = replica.cooldowns(entity.looks.id).map(({ id, left, held, charges }) => ({
    name: id || "unnamed",
    detail: joined([left > 0 && `${left.toFixed(1)} s`, charges > 0 && `${held} of ${counted(charges, "charge")}`]),
  }));
  return (
    <>
      <Chips id="gear" title="Gear" chips={gear} />
      <Chips id="effects" title="Effects" chips={effects} />
      <Chips id="cooldowns" title="Cooldowns" chips={cooldowns} />
    </>
  );
}

/** @param {{game: Game, entity: import("./replica.js").Entity}} props */
function Details({ game, entity }) {
  const stats = game.replica.stats(entity.looks.id);
  const unseen = game.replica.types.size - stats.length;
  const seesAll = game.isSelfSelected || game.presence.isAdmin;
  return (
    <div class="rows">
      <Belongings game={game} entity={entity} />
      {!entity.looks.player && <Why game={game} summary="What it is doing" command={`why "${game.selected}"`} />}
      <div class="stats">
        {stats.map((stat) => (
          <StatRow key={stat.type.id} game={game} stat={stat} />
        ))}
      </div>
      {!seesAll && (
        <p class="hint">
          Only it and the admin see its gear, its cooldowns, {counted(unseen, "more stat")} and any effect that is not
          Shared.
        </p>
      )}
      {game.isSelfSelected && <PlayerSettings game={game} />}
    </div>
  );
}

/** @param {{game: Game}} props */
export function EntityView({ game }) {
  const { selected } = game;
  const entity = game.entity(selected);
  return (
    <section id="selected" class="pane" aria-label="The selected entity">
      <h2>
        <Words text={selected} /> <span class="caption">{captionOf(game, selected)}</span>
      </h2>
      <PlayerActions game={game} />
      <Buttons game={game} />
      {entity ? (
        <Details game={game} entity={entity} />
      ) : (
        <p class="rows">{selected && `${selected} is not in this world now.`}</p>
      )}
      {entity && <StatPanel game={game} />}
    </section>
  );
}
