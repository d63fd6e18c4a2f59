// The page of `tickwell serve`. A wide screen shows all four panes, and a narrow one has a tab for each.
import { render } from "preact";
import { useState } from "preact/hooks";
import { Console } from "./console.jsx";
import { EntityList } from "./entity_list.jsx";
import { EntityView } from "./entity_view.jsx";
import { Events } from "./events.jsx";
import { Game } from "./game.js";
import { Notices, Status } from "./notices.jsx";
import { Sky } from "./sky.jsx";

const tabs = { entities: "Entities", selected: "Selected", events: "Events", console: "Console" };

/** @param {{game: Game}} props */
function Page({ game }) {
  const [tab, setTab] = useState("selected");
  const choose = (/** @type {string} */ name) => {
    game.select(name);
    setTab("selected");
  };
  const { isLive } = game.presence;
  return (
    <>
      <Sky replica={game.replica} isLive={isLive}>
        <Status game={game} />
      </Sky>
      <Notices game={game} />
      <main data-tab={tab} class={isLive ? "" : "stale"}>
        <EntityList game={game} choose={choose} />
        <EntityView game={game} />
        <Events game={game} choose={choose} />
        <Console game={game} isShown={tab === "console"} />
      </main>
      <nav>
        {Object.entries(tabs).map(([id, label]) => (
          <button aria-pressed={id === tab} onClick={() => setTab(id)}>
            {label}
          </button>
        ))}
      </nav>
    </>
  );
}

// Drawing compares, and touches only the elements that differ.
const draw = () => render(<Page game={game} />, document.body);
const game = new Game(draw);

let lastFrame = performance.now();
setInterval(() => {
  const now = performance.now();
  game.advance((now - lastFrame) / 1000);
  lastFrame = now;
  if (!document.hidden) draw();
}, 100);
draw();
addEventListener("hashchange", () => location.reload());
