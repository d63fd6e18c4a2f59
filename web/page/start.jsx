// The page while no mod is open.
import { useEffect, useState } from "preact/hooks";
import { Card } from "../common/parts.jsx";
import { counted } from "../common/text.js";
import { fromInput } from "./files/picked.js";
import { forgetMod, keptWork } from "./files/shelf.js";
import { isUntouched } from "./keeping.js";

/** @typedef {import("./files/shelf.js").Work} Work */
/** @typedef {ReturnType<typeof import("./visit.js").useVisit>} Visit */

const examples = {
  arena: "a glaive, a spell and a sentry",
  arcana: "a stat, gear and a poison",
  farm: "animals that grow up",
};

/** @param {{label: string, isFolder?: boolean, onPick(picked: import("./files/picked.js").Picked): void}} props */
export function Chooser({ label, isFolder, onPick }) {
  const take = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
    if (input.files?.length) onPick(fromInput([...input.files]));
    input.value = "";
  };
  return (
    <label class="chooser">
      {label}
      <input type="file" {...(isFolder ? { webkitdirectory: true } : {})} onChange={take} />
    </label>
  );
}

/** @param {{visit: Visit}} props */
export function BaseControls({ visit: { base, addBase, removeBase } }) {
  return (
    <div class="row" data-takes="base">
      {base && (
        <span>
          Base: <b>{base.name}</b>, with {counted(base.paths.length, "file")}
        </span>
      )}
      {base ? (
        <button type="button" onClick={removeBase}>
          Remove the base
        </button>
      ) : (
        <Chooser label="Add a base" onPick={addBase} />
      )}
    </div>
  );
}

/** @param {{visit: Visit}} props */
function EarlierWork({ visit }) {
  const [all, setAll] = useState(/** @type {Work[]} */ ([]));
  // If the browser keeps nothing, the visit has said so.
  const refresh = () => keptWork().then(setAll, () => setAll([]));
  useEffect(() => void refresh(), []);
  const editCount = (/** @type {Work} */ work) => Object.keys(work.edits).length;
  const forget = (/** @type {Work} */ work) => {
    if (isUntouched(work) || confirm(`Throw your work on ${work.name} away?`)) forgetMod(work.id).then(refresh);
  };
  return (
    all.length > 0 && (
      <Card title="Go on with">
        {all.map((work) => (
          <div class="row" key={work.id}>
            <button type="button" onClick={() => visit.resume(work.id)}>
              {work.name}
            </button>
            <p>
              {counted(editCount(work), "edited file")}, {new Date(work.time).toLocaleString()}
            </p>
            <button type="button" aria-label={`Forget ${work.name}`} onClick={() => forget(work)}>
              Forget
            </button>
          </div>
        ))}
      </Card>
    )
  );
}

/** @param {{visit: Visit}} props */
export function Start({ visit }) {
  return (
    <main class="start">
      <section class="card drop">
        <h1>Drop a mod here</h1>
        <p>A zip, a jar or a folder. Tickwell checks it, and then runs its stats, weapons and NPCs.</p>
        <div class="row">
          <Chooser label="Choose a zip or jar" onPick={visit.open} />
          <Chooser label="Choose a folder" isFolder onPick={visit.open} />
        </div>
        <p>
          <b>Nothing leaves your computer.</b> It all runs in this browser, which also keeps your edits.
        </p>
      </section>
      <EarlierWork visit={visit} />
      <Card title="Or try an example">
        {Object.entries(examples).map(([name, about]) => (
          <div class="row">
            <button type="button" onClick={() => visit.openExample(name)}>
              {name}
            </button>
            <p>{about}</p>
          </div>
        ))}
      </Card>
      <section class="card" data-takes="base">
        <h2>The game's assets</h2>
        <p>
          Most mods build on the game's Assets.zip. Add it, or drop it on this box, and less has to be assumed. Only its
          data files are read, and they are kept for your next visit.
        </p>
        <BaseControls visit={visit} />
      </section>
      <p>
        Tickwell is independent of Hytale's makers, and was not checked against a running game.{" "}
        <a href="licenses.txt">Licences</a>
      </p>
    </main>
  );
}
