import "./odds.css";
import { useEffect, useState } from "preact/hooks";
import { Button, Dialog, Refusal, type ResultOf, type RollbookError, runQuery, view } from "../kit/index.ts";
import { setTactics } from "../play/encounter/tactics.tsx";
import { Results } from "./results.tsx";

const QUICK = 200;
const CLOSER = 1000;

interface Run {
  percent?: number;
  odds?: ResultOf<"encounter.simulate">;
  error?: RollbookError;
}

const stop = () => runQuery("encounter.stop_simulating", {}).catch(() => {});

/** Simulates each time that `args` is a new object, and stops when it is no longer shown. */
function useSimulation(args: { encounter: string; fights: number }): Run {
  const [run, setRun] = useState<Run>({});
  useEffect(() => {
    let running = true;
    const report = (news: Run) => running && setRun(news);
    report({});
    runQuery("encounter.simulate", args, { onProgress: (percent) => report({ percent }) })
      .then(
        (odds) => report({ odds }),
        (error) => report({ error }),
      )
      .finally(() => (running = false));
    return () => {
      if (running) stop();
      running = false;
    };
  }, [args]);
  return run;
}

export function OddsScreen({ encounter, onClose }: { encounter: string; onClose(): void }) {
  const [args, setArgs] = useState({ encounter, fights: QUICK });
  const { odds, error, percent } = useSimulation(args);
  const { encounter: running, prepared } = view.value;
  const { name = "the encounter", characters = [] } =
    running?.id === encounter ? { ...running, characters: running.order } : (prepared?.[encounter] ?? {});
  const working = !odds && !error;
  const footer = working ? (
    <Button onClick={stop}>Stop</Button>
  ) : (
    <>
      <Button icon="target" onClick={() => setTactics(undefined, characters, () => setArgs({ ...args }))}>
        Tactics…
      </Button>
      {odds && odds.fights < CLOSER && (
        <Button icon="dice" onClick={() => setArgs({ encounter, fights: CLOSER })}>
          {CLOSER.toLocaleString()} fights
        </Button>
      )}
    </>
  );
  return (
    <Dialog title={`Odds: ${name}`} wide onClose={onClose} footer={footer}>
      {working && (
        <div class="odds-working stack">
          <p>Playing it {args.fights.toLocaleString()} times, on dice that count for nothing…</p>
          <progress aria-label="Fights played" max={100} value={percent ?? 0} />
        </div>
      )}
      <Refusal of={{ error }} lasting />
      {odds && <Results odds={odds} />}
    </Dialog>
  );
}
