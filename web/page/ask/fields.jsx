// The parts of a question's form. What is chosen in them is kept with the work.
import { useLayoutEffect } from "preact/hooks";

/** @typedef {import("../workspace.js").Workspace} Workspace */
/** @typedef {import("../answers.js").Choices} Choices */

/** @param {{workspace: Workspace, name: string, label: string, example?: string, isWide?: boolean}} props */
export function TextField({ workspace, name, label, example, isWide }) {
  return (
    <label class={isWide ? "wide" : ""}>
      {label}
      <input
        value={workspace.fields[name] ?? ""}
        placeholder={example}
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => workspace.setFields({ [name]: event.currentTarget.value })}
      />
    </label>
  );
}

/**
 * What the user has picked. Until then it is the first of `preferred` that there is, which then stays: a slip that
 * breaks one weapon must not change the question to another.
 * @param {Workspace} workspace
 * @param {string} name
 * @param {(string | undefined)[]} preferred
 */
export function usePicked({ fields, setFields }, name, ...preferred) {
  const picked = fields[name] ?? preferred.find((word) => word !== undefined);
  useLayoutEffect(() => {
    if (picked !== fields[name]) setFields({ [name]: picked });
  }, [picked]);
  return picked ?? "";
}

/** @param {{workspace: Workspace, name: string, label: string, value: string, words?: string[], choices?: Choices}} props */
export function Picker({ workspace, name, label, value, words = [], choices }) {
  const groups = Object.entries({
    "This mod": choices?.own,
    "The rest of this mod": choices?.unlikely,
    "Built in, and the base": choices?.base,
  });
  const isListed = words.includes(value) || groups.some(([, ids]) => ids?.includes(value));
  const option = (/** @type {string} */ id) => <option value={id}>{id}</option>;
  return (
    <label>
      {label}
      <select
        aria-label={label}
        value={value}
        onChange={(event) => workspace.setFields({ [name]: event.currentTarget.value })}
      >
        {(isListed ? words : [value, ...words]).map(option)}
        {groups.map(([title, ids = []]) => ids.length > 0 && <optgroup label={title}>{ids.map(option)}</optgroup>)}
      </select>
    </label>
  );
}

/** @param {{workspace: Workspace, question: string}} props */
export function PlanFields({ workspace, question }) {
  return (
    <>
      <TextField workspace={workspace} name={`${question} runs`} label="Runs, each with its seed" example="1" />
      <TextField
        workspace={workspace}
        name={`${question} sweeps`}
        label="Vary up to two numbers"
        example="Id/Max=50,100; Id/Duration=1..5:0.5"
        isWide
      />
    </>
  );
}

/**
 * What PlanFields ask for, or what is wrong with them.
 * @param {Workspace} workspace
 * @param {string} question
 */
export function planOf({ fields }, question) {
  const runs = (fields[`${question} runs`] ?? "").trim();
  const sweeps = (fields[`${question} sweeps`] ?? "")
    .split(";")
    .map((sweep) => sweep.trim())
    .filter(Boolean);
  if (!/^([1-9]\d{0,8})?$/.test(runs)) return { fault: "Runs takes a whole number from 1, in digits alone." };
  return { plan: { runs: runs ? Number(runs) : undefined, sweeps } };
}
