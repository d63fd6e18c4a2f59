// One page of the world's entities. The server searches, since the page may not see them all.
import { useEffect, useRef, useState } from "preact/hooks";
import { Words } from "../common/parts.jsx";
import { Bar, captionOf } from "./parts.jsx";

/** @typedef {import("./game.js").Game} Game */

const count = (/** @type {number} */ number) => number.toLocaleString("en");

/** @param {import("./messages").List} list */
function extentText({ search, page, pageSize, names, matches, named, total }) {
  const [first, last] = [page * pageSize + 1, page * pageSize + names.length];
  const shown = names.length === matches ? count(matches) : `${count(first)} to ${count(last)} of ${count(matches)}`;
  const among = search ? `found among ${count(named)}` : matches === 1 ? "entity" : "entities";
  return `${shown} ${among}${total > named ? `; ${count(total - named)} with no name cannot be listed` : ""}`;
}

/** @param {{game: Game, name: string, choose: (name: string) => void}} props */
function EntityRow({ game, name, choose }) {
  const life = game.stat(name, game.pulse.life);
  return (
    <button class="row entity" data-name={name} aria-pressed={name === game.selected} onClick={() => choose(name)}>
      <b>
        <Words text={name} />
      </b>
      <span class="caption">
        <Words text={captionOf(game, name)} />
      </span>
      {life && <Bar stat={life} />}
    </button>
  );
}

/** @param {{game: Game}} props */
function Search({ game }) {
  const [text, setText] = useState(game.search);
  useEffect(() => {
    const timer = setTimeout(() => text.trim() !== game.search && game.find(text.trim(), 0), 150);
    return () => clearTimeout(timer);
  }, [game, text]);
  return (
    <input
      id="search"
      type="search"
      maxLength={100}
      placeholder="Name or role"
      aria-label="Search by name or role"
      value={text}
      onInput={(event) => setText(event.currentTarget.value)}
    />
  );
}

/** @param {{game: Game, choose: (name: string) => void}} props */
export function EntityList({ game, choose }) {
  const { list, search, page, presence } = game;
  const rows = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => rows.current?.scrollTo(0, 0), [list?.search, list?.page]);
  const isCurrent = list?.search === search && list.page === page;
  const pages = list ? Math.ceil(list.matches / list.pageSize) : 0;
  return (
    <section id="entities" class="pane" aria-label="Entities">
      <div class="controls">
        <Search game={game} />
        <button id="me" disabled={!presence.name} onClick={() => choose(presence.name)}>
          Me
        </button>
      </div>
      <div class="rows" ref={rows}>
        {list?.names.map((name) => (
          <EntityRow key={name} game={game} name={name} choose={choose} />
        ))}
      </div>
      <div class="controls">
        <output id="extent">{isCurrent ? extentText(list) : "looking…"}</output>
        {pages > 1 && (
          <>
            <button aria-label="Previous page" disabled={page === 0} onClick={() => game.find(search, page - 1)}>
              ‹
            </button>
            <button aria-label="Next page" disabled={page + 1 >= pages} onClick={() => game.find(search, page + 1)}>
              ›
            </button>
          </>
        )}
      </div>
    </section>
  );
}
