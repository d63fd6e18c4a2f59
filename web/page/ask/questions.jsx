// A form for each thing that can be asked. Each asks again as soon as it or the mod changes.
import { useMemo, useState } from "preact/hooks";
import { Editor } from "../editor/editor.jsx";
import { useModFile } from "../editor/file_pane.jsx";
import { checker, runner } from "../engine/engine.js";
import { useAnswer } from "../engine/use_answer.js";
import { editOf, plainText } from "../files/edits.js";
import { Answer } from "./answer.jsx";
import { Picker, PlanFields, planOf, TextField, usePicked } from "./fields.jsx";

/** @typedef {{workspace: import("../workspace.js").Workspace}} Props */

const ownScenario = "A scenario of your own";
const firstScenario = `# Press Ctrl+Space for the words that fit.
edition 2
spawn hero
damage hero 40
wait 30s
print hero.Health
`;

/** @param {string} id */
const asWord = (id) => (/[\s#]/.test(id) ? `"${id}"` : id);

/** @param {Props["workspace"]} workspace */
function useChoices({ packs }) {
  const { answer, error } = useAnswer(checker, "choices", {}, packs);
  return { choices: answer, fault: error?.message };
}

/** @param {{text?: string | false}} props */
function Fault({ text }) {
  return (
    text && (
      <p role="alert" class="failed">
        {text}
      </p>
    )
  );
}

/** @param {Props} props */
export function Tables({ workspace }) {
  return <Answer asked={useAnswer(runner, "tables", {}, workspace.packs)} />;
}

/** @param {Props} props */
export function Duel({ workspace }) {
  const { choices, fault } = useChoices(workspace);
  const { plan, fault: planFault } = planOf(workspace, "duel");
  const weapon = usePicked(workspace, "weapon", choices?.items.own[0]);
  const against = usePicked(workspace, "against", choices?.roles.own[0], choices && "player");
  const button = usePicked(workspace, "button", "primary");
  const typed = (/** @type {string} */ name) => workspace.fields[name]?.trim() ?? "";
  const [hold, within] = ["hold", "within"].map(typed);
  const [armor, theirArmor] = ["armor", "theirArmor"].map((name) =>
    typed(name)
      .split(/\s*,\s*/)
      .filter(Boolean),
  );
  const [startsOpen] = useState(["hold", "within", "armor", "theirArmor", "duel runs", "duel sweeps"].some(typed));
  const request =
    choices && plan && weapon ? { ...plan, weapon, against, button, hold, within, armor, theirArmor } : undefined;
  const asked = useAnswer(runner, "duel", request, workspace.packs);
  return (
    <>
      <div class="form">
        <Picker workspace={workspace} name="weapon" label="Weapon" value={weapon} choices={choices?.items} />
        <Picker
          workspace={workspace}
          name="against"
          label="Against"
          value={against}
          words={["player"]}
          choices={choices?.roles}
        />
        <Picker workspace={workspace} name="button" label="Button" value={button} words={choices?.buttons} />
      </div>
      <details open={startsOpen || undefined}>
        <summary>Armour, timing, many runs and sweeps</summary>
        <div class="form">
          <TextField workspace={workspace} name="armor" label="The hero's armour" example="Helm, Chest" />
          <TextField workspace={workspace} name="theirArmor" label="The foe's armour" example="Helm, Chest" />
          <TextField workspace={workspace} name="hold" label="Hold each press for" example="1.5s" />
          <TextField workspace={workspace} name="within" label="Give up after" example="60s" />
          <PlanFields workspace={workspace} question="duel" />
        </div>
      </details>
      <Fault text={fault ?? planFault} />
      {choices && !weapon && <p>No item of this mod shows damage in its files. Pick any, or add a base.</p>}
      <Answer asked={asked} />
    </>
  );
}

/** @param {Props} props */
export function Scenario({ workspace }) {
  const files = workspace.paths.filter((path) => /\.tick$/i.test(path) && editOf(workspace.edits, path) !== null);
  const picked = usePicked(workspace, "scenario", files[0]);
  const path = files.includes(picked) ? picked : "";
  const file = useModFile(workspace, path);
  const text = path ? file.text : (workspace.fields.script ?? firstScenario);
  const script = typeof text === "string" ? plainText(text) : undefined;
  const change = path ? file.change : (/** @type {string} */ typed) => workspace.setFields({ script: typed });

  const { plan, fault } = planOf(workspace, "scenario");
  const name = path ? workspace.fileOf(path) : "your scenario";
  const asked = useAnswer(
    runner,
    "scenario",
    plan && script !== undefined ? { ...plan, name, script } : undefined,
    workspace.packs,
  );
  const findings = useMemo(
    () =>
      asked.isWorking ? undefined : (asked.answer?.run?.runs[0].diagnostics.filter((each) => each.file === name) ?? []),
    [asked.answer, asked.isWorking],
  );
  return (
    <>
      <div class="form">
        <Picker
          workspace={workspace}
          name="scenario"
          label="Scenario"
          value={path || ownScenario}
          words={[...files, ownScenario]}
        />
        <PlanFields workspace={workspace} question="scenario" />
      </div>
      {script !== undefined && (
        <Editor
          key={path}
          path={path || "scenario.tick"}
          text={script}
          packs={workspace.packs}
          onChange={change}
          findings={findings}
        />
      )}
      <Fault text={fault ?? (file.isLoaded && script === undefined && "This scenario is not text in UTF-8.")} />
      <Answer asked={asked} />
    </>
  );
}

/**
 * The scenario that asks it.
 * @param {string} about
 * @param {{stat: string, role: string, item: string, button: string, wait: string}} picks
 */
function whyScript(about, { stat, role, item, button, wait }) {
  const waiting = `wait ${wait || "1s"}`;
  if (about === "a stat") return stat && ["spawn player", waiting, `why player ${asWord(stat)}`];
  if (about === "an NPC") return role && [`spawn npc ${asWord(role)}`, waiting, "why npc"];
  const setUp = [
    "spawn player",
    `equip player weapon ${asWord(item)}`,
    "stat maximize player Stamina",
    "stat maximize player Mana",
    "spawn foe",
  ];
  return item && [...setUp, `press player ${button} --on foe`, waiting, `why player ${button}`];
}

/** @param {Props} props */
export function Why({ workspace }) {
  const { choices, fault } = useChoices(workspace);
  const about = usePicked(workspace, "why", "a stat");
  const picks = {
    stat: usePicked(workspace, "why stat", choices?.stats.own[0], choices && "Stamina"),
    role: usePicked(workspace, "why role", choices?.roles.own[0]),
    item: usePicked(workspace, "why item", choices?.items.own[0]),
    button: usePicked(workspace, "why button", "primary"),
    wait: workspace.fields["why wait"]?.trim() ?? "",
  };
  const lines = whyScript(about, picks);
  const script = lines && ["edition 2", ...lines].join("\n");
  const asked = useAnswer(runner, "scenario", choices && script ? { name: "why", script } : undefined, workspace.packs);
  return (
    <>
      <div class="form">
        <Picker
          workspace={workspace}
          name="why"
          label="Explain"
          value={about}
          words={["a stat", "an NPC", "a press"]}
        />
        {about === "a stat" && (
          <Picker workspace={workspace} name="why stat" label="Stat" value={picks.stat} choices={choices?.stats} />
        )}
        {about === "an NPC" && (
          <Picker workspace={workspace} name="why role" label="Role" value={picks.role} choices={choices?.roles} />
        )}
        {about === "a press" && (
          <Picker workspace={workspace} name="why item" label="Item" value={picks.item} choices={choices?.items} />
        )}
        {about === "a press" && (
          <Picker
            workspace={workspace}
            name="why button"
            label="Button"
            value={picks.button}
            words={choices?.buttons}
          />
        )}
        <TextField workspace={workspace} name="why wait" label="After" example="1s" />
      </div>
      <Fault text={fault} />
      {choices && !script && <p>This mod has none of its own. Pick one, or add a base.</p>}
      <Answer asked={asked} isWhy />
      {script && (
        <details>
          <summary>The scenario that asks this</summary>
          <pre>{script}</pre>
        </details>
      )}
    </>
  );
}
