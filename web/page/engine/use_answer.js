import { useEffect, useRef, useState } from "preact/hooks";
import { runner, Stopped } from "./engine.js";

/** @typedef {import("../answers.js").Questions} Questions */
/** @typedef {import("../answers.js").Packs} Packs */
/**
 * While it `isWorking`, the answer or error is that of an earlier request, about the `packs` of that time.
 * @template Answer
 * @typedef {{answer?: Answer, error?: Error, packs?: Packs, isWorking: boolean, progress?: number, again(): void, stop(): void}} Asked
 */

/** Typing would otherwise start and stop long work at each key. */
const millisecondsBeforeRunning = 300;

/**
 * Asks again whenever the request or the packs change. The runner is stopped for that. Any other engine finishes first,
 * and then goes straight to the latest.
 * @template {keyof Questions} Name
 * @param {import("./engine.js").Engine} engine
 * @param {Name} name
 * @param {Questions[Name][0] | undefined} request Nothing is asked without one.
 * @param {Packs} packs
 * @returns {Asked<Questions[Name][1]>}
 */
export function useAnswer(engine, name, request, packs) {
  /** @typedef {{answer?: Questions[Name][1], error?: Error, packs?: Packs, text?: string, tries?: number}} Outcome */
  const [outcome, setOutcome] = useState(/** @type {Outcome} */ ({}));
  const [progress, setProgress] = useState(/** @type {number | undefined} */ (undefined));
  const [tries, setTries] = useState(0);
  const underWay = useRef(/** @type {Promise<unknown> | undefined} */ (undefined));
  const callOff = useRef(() => {});
  const text = JSON.stringify(request);

  useEffect(() => {
    if (!request) return setOutcome({});
    let [isWanted, isAsked] = [true, false];
    const ask = async () => {
      await underWay.current;
      if (!isWanted) return;
      isAsked = true;
      const asking = engine.ask(name, request, packs, setProgress).then(
        (answer) => ({ answer }),
        (error) => ({ error }),
      );
      const result = await (underWay.current = asking);
      isAsked = false;
      setProgress(undefined);
      const wasOvertaken = !isWanted && "error" in result && result.error instanceof Stopped;
      if (!wasOvertaken) setOutcome({ ...result, packs, text, tries });
    };
    const timer = setTimeout(ask, engine === runner && outcome.tries === tries ? millisecondsBeforeRunning : 0);
    callOff.current = () => {
      isWanted = false;
      clearTimeout(timer);
      if (engine === runner && isAsked) engine.stop();
      isAsked = false;
    };
    return callOff.current;
  }, [engine, name, text, packs, tries]);

  const isWorking = Boolean(request) && (outcome.packs !== packs || outcome.text !== text || outcome.tries !== tries);
  const stop = () => {
    callOff.current();
    setOutcome({ error: new Stopped(), packs, text, tries });
  };
  return { ...outcome, isWorking, progress, stop, again: () => setTries(tries + 1) };
}
