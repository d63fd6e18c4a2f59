// The selected stat: its chart, spending it, and why it is as it is.
import { useEffect, useState } from "preact/hooks";
import { Plot } from "../charts/plot.jsx";
import { Refusal, Why } from "./parts.jsx";

/** @typedef {import("./game.js").Game} Game */

/** @param {{history: import("./history.js").History, title: string}} props */
function LiveChart({ history, title }) {
  const [lines, setLines] = useState(/** @type {import("../charts/plot.jsx").Line[]} */ ([]));
  useEffect(() => {
    const draw = () => setLines([{ label: "", steps: history.advance(), colour: "--accent", style: "filled" }]);
    draw();
    const timer = setInterval(() => document.hidden || draw(), 250);
    return () => clearInterval(timer);
  }, [history]);
  return <Plot timeline={history.timeline} title={title} lines={lines} />;
}

/** @param {{game: Game, stat: number}} props */
function Spend({ game, stat }) {
  const [amount, setAmount] = useState("10");
  const unanswered = game.replica.predictions.length;
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    game.spend(stat, Number(amount));
  };
  return (
    <form id="spend" onSubmit={submit}>
      <div class="controls">
        <input
          id="cost"
          type="number"
          min="0"
          max="1e30"
          step="any"
          required
          aria-label="Amount"
          value={amount}
          onInput={(event) => setAmount(event.currentTarget.value)}
        />
        <button class="main">Spend</button>
        <output id="pending">{unanswered > 0 && `${unanswered} predicted, not yet answered`}</output>
      </div>
      <Refusal game={game} control="spend" />
    </form>
  );
}

/** @param {{game: Game}} props */
export function StatPanel({ game }) {
  const { selected, selectedStat } = game;
  const stat = game.stat(selected, selectedStat);
  if (!stat) {
    const cause = game.replica.findType(selectedStat)
      ? `${selected}'s ${selectedStat} is private`
      : `The packs no longer have ${selectedStat}`;
    return <p id="stat">{selectedStat ? `${cause}. ` : ""}Choose a stat to chart it.</p>;
  }
  return (
    <div id="stat">
      <LiveChart history={game.history} title={`${selected}.${selectedStat}`} />
      {game.isSelfSelected && <Spend game={game} stat={stat.type.index} />}
      <Why game={game} summary="Why it has this value" command={`why "${selected}" "${selectedStat}"`} />
    </div>
  );
}
