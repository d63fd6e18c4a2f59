import { counted } from "../common/text.js";

/** @param {{game: import("./game.js").Game, choose: (name: string) => void}} props */
export function Events({ game, choose }) {
  const { total, events } = game.events;
  const earlier = total - events.length;
  const rows = events.map(({ time, name, text }, index) => (
    <li key={earlier + index}>
      <time title={time}>{time.slice(-9, -4)}</time>
      <span>
        {name && (
          <button class="name" onClick={() => choose(name)}>
            {name}
          </button>
        )}{" "}
        {text}
      </span>
    </li>
  ));
  return (
    <section id="events" class="pane" aria-label="Events">
      <h2>Events</h2>
      <ol class="rows" tabIndex={0}>
        {rows.reverse()}
        {earlier > 0 && <li class="caption">Not kept: {counted(earlier, "earlier event")}.</li>}
        {total === 0 && <li class="caption">Role changes, deaths and journeys will be listed here.</li>}
      </ol>
    </section>
  );
}
