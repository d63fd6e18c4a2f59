// What stands above everything else: the state of the connection, and what is wrong with the world's files.
import { Words } from "../common/parts.jsx";
import { counted, placeText } from "../common/text.js";

/** @typedef {{game: import("./game.js").Game}} Props */

/** @param {Props} props */
export function Status({ game: { presence, pulse } }) {
  const { state, name, isAdmin, connection } = presence;
  const signedIn = `${name}${isAdmin ? ", admin" : ""}${pulse.world && ` in ${pulse.world}`}`;
  const [style, text] = {
    connecting: ["partial", "connecting"],
    online: connection.silence ? ["failed", "nothing arrives"] : ["passed", signedIn],
    offline: ["failed", "reconnecting"],
    waiting: ["partial", "waiting"],
    elsewhere: ["partial", "elsewhere"],
    displaced: ["failed", "signed in elsewhere"],
  }[state.is];
  return (
    <span id="status" class={`pill ${style}`} role="status">
      {text}
    </span>
  );
}

/** @param {Props} props */
function Standby({ game: { presence } }) {
  const [before, owner] = presence.whyNotReady.split(/(?=https?:\/\/)/);
  const isAnother = owner && owner !== location.href.split("#")[0];
  return (
    <>
      T{before.slice(1)}
      {isAnother ? <a href={presence.identity.addressAt(owner)}>{owner}</a> : owner}.
    </>
  );
}

/** @param {Props} props */
function Absence({ game }) {
  const { presence } = game;
  const { state, connection } = presence;
  const anotherPlayer = <button onClick={() => presence.join(true)}>Join as a second player, in this tab</button>;
  if (presence.isLive || state.is === "connecting") return null;
  if (state.is === "displaced")
    return (
      <div class="notice" id="absence">
        {presence.name} is now played in another tab. <button onClick={() => presence.join(false)}>Play here</button>{" "}
        {anotherPlayer}
      </div>
    );
  if (state.is === "elsewhere")
    return (
      <div class="notice" id="absence">
        Your player is in <a href={state.address}>{state.world}</a>. {anotherPlayer}
      </div>
    );
  return (
    <div class="notice" id="absence">
      {state.is === "waiting" && `Waiting: ${state.reason}.`}
      {state.is === "offline" && `The connection is lost${state.reason && `: ${state.reason}`}. `}
      {state.is !== "waiting" &&
        connection.silence > 0 &&
        `Nothing has arrived for ${Math.floor(connection.silence)} s. `}
      {presence.whyNotReady && <Standby game={game} />}
    </div>
  );
}

/** @param {Props} props */
function Problems({
  game: {
    problems: { total, problems },
  },
}) {
  if (total === 0) return null;
  return (
    <details class="notice" id="problems" open>
      <summary>{counted(total, "problem")} with this world</summary>
      <ul tabIndex={0}>
        {problems.map((problem) => (
          <li>
            {problem.file && (
              <code>
                <Words text={placeText(problem)} />:{" "}
              </code>
            )}
            {problem.message}
          </li>
        ))}
        {total > problems.length && <li>And {total - problems.length} more, which are in the server's log.</li>}
      </ul>
    </details>
  );
}

/** @param {Props} props */
export function Notices({ game }) {
  const { presence } = game;
  return (
    <div id="notices">
      <Absence game={game} />
      {presence.notice && (
        <div class="notice" id="notice" role="alert">
          {presence.notice} <button onClick={() => (presence.notice = "")}>Dismiss</button>
        </div>
      )}
      <Problems game={game} />
    </div>
  );
}
