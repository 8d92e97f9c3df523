// The timeline of one fight, under its map, since on a phone the History panel is out of sight.
import { playing, requestedView, togglePlaying, viewAt } from "../history/view-override.ts";
import { head, runQuery, useQueryOnce } from "../kit/index.ts";

const startBefore = (seq: number) => ({ kinds: ["EncounterStarted"], before: seq + 1, limit: 1 });

export async function replayFight(): Promise<void> {
  const { commits } = await runQuery("log", startBefore(head.value));
  viewAt(commits[0]?.seq ?? 1);
  if (!playing.value) togglePlaying();
}

export function FightScrubber() {
  const at = requestedView.value.at ?? head.value;
  const first = useQueryOnce("log", startBefore(at)).result?.commits[0]?.seq ?? 1;
  const ended = useQueryOnce("log", { kinds: ["EncounterEnded"], after: first, limit: 1 }).result?.commits[0]
    ?.seq;
  const last = Math.max(at, ended ? ended - 1 : head.value);
  return (
    <div class="scrubber">
      <input
        type="range"
        aria-label="Point in the fight"
        aria-valuetext={`Entry ${at}`}
        min={first}
        max={last}
        value={at}
        onInput={(event) => {
          playing.value = false;
          viewAt(event.currentTarget.valueAsNumber);
        }}
      />
      <p class="hint">
        <span>#{first}</span>
        <span>Drag to play the fight</span>
        <span>#{last}</span>
      </p>
    </div>
  );
}
