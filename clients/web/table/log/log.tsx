import "./log.css";
import { useComputed } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { RecapOffer } from "../history/recap.tsx";
import { Button, client, Empty, PickOne, Refusal, viewOverride } from "../kit/index.ts";
import { Chat } from "./chat.tsx";
import { Entry } from "./entry.tsx";
import { Feed } from "./feed.ts";
import { Filters } from "./filters.tsx";
import { FirstStep } from "./first-step.tsx";
import type { LogFilter } from "./log-filter.ts";
import type { Reading, Row } from "./rows.ts";
import { useScrolling } from "./scrolling.ts";
import { reviseStrikers } from "./struck-by.tsx";

const READINGS = [
  ["stands", "As it now stands"],
  ["played", "As it was played"],
] as const;

export function Log() {
  const [logFilter, setLogFilter] = useState<LogFilter>({});
  const [resets, setResets] = useState(0);
  const at = useComputed(() => viewOverride.value?.at).value;
  const as_seat = useComputed(() => viewOverride.value?.seat).value;
  const feed = useMemo(
    () => new Feed({ ...logFilter, as_seat }, at ?? client().seq, at !== undefined),
    [JSON.stringify(logFilter), at, as_seat, resets],
  );
  useLayoutEffect(() => {
    const unsubscribe = client().on("commit", (commit) => feed.onCommit(commit));
    return () => {
      unsubscribe();
      feed.stop();
    };
  }, [feed]);
  useEffect(() => client().on("commit", reviseStrikers), []);
  useEffect(() => client().on("reset", () => setResets((count) => count + 1)), []);
  const sent = () => feed.following || feed.toEnd();
  return (
    <>
      <Filters value={logFilter} onChange={setLogFilter} />
      <RecapOffer />
      <FirstStep />
      <Entries feed={feed} filtered={Object.values(logFilter).some(Boolean)} />
      <Chat onSent={sent} />
    </>
  );
}

function Entries({ feed, filtered }: { feed: Feed; filtered: boolean }) {
  const shown = feed.state.value;
  const { earlier, later, loading } = shown;
  const [reading, setReading] = useState<Reading>("stands");
  const rows = useMemo(() => feed.rows(reading), [feed, shown, reading]);
  const { ref, onScroll, away } = useScrolling(feed, rows);
  // While a new feed loads, the last one's entries stay, so that scrubbing does not flicker.
  const last = useRef({ rows, revised: false });
  if (!loading || rows.length > 0) last.current = { rows, revised: feed.isRevised };
  const { rows: entries, revised } = last.current;
  return (
    <>
      {(revised || reading === "played") && (
        <div class="reading">
          <PickOne label="Read the log" bare options={READINGS} value={reading} onChange={setReading} />
        </div>
      )}
      <div class="log-frame">
        <div
          ref={ref}
          class="log-scroll"
          role="log"
          aria-label="Entries"
          aria-live="off"
          aria-busy={loading}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
          tabIndex={0}
          onScroll={onScroll}
        >
          {earlier && (
            <Button kind="quiet" small icon="up" busy={loading} onClick={() => feed.showEarlier()}>
              Earlier
            </Button>
          )}
          <ol>
            {entries.map((entry) => (
              <MemoizedEntry key={`${entry.number} ${entry.game}`} entry={entry} />
            ))}
          </ol>
          {entries.length === 0 && filtered && (
            <Empty icon="search">{loading ? "Searching…" : "Nothing in the log matches."}</Empty>
          )}
          {later && (
            <Button kind="quiet" small icon="down" busy={loading} onClick={() => feed.showLater()}>
              Later
            </Button>
          )}
          <Refusal of={shown} />
        </div>
        {(away || later || shown.error) && (
          <div class="to-end">
            <Button small icon="down" onClick={() => feed.toEnd()}>
              Newest
            </Button>
          </div>
        )}
      </div>
    </>
  );
}

/** A new commit redraws its own entry, and not the two hundred above it. */
function MemoizedEntry({ entry }: { entry: Row }) {
  return useMemo(() => <Entry entry={entry} />, [entry]);
}
