import "./log.css";
import { useComputed } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { RecapOffer } from "../history/recap.tsx";
import { Button, client, Empty, PickOne, Refusal, viewOverride } from "../kit/index.ts";
import { Chat } from "./chat.tsx";
import { Entry, type EntryProps } from "./entry.tsx";
import { pointOf } from "./entry-menu.tsx";
import { Feed } from "./feed.ts";
import { Filters } from "./filters.tsx";
import { FirstStep } from "./first-step.tsx";
import { FoldedTurns } from "./folded-turns.tsx";
import type { LogFilter } from "./log-filter.ts";
import type { Reading, Row } from "./rows.ts";
import { useScrolling } from "./scrolling.ts";
import { reviseStrikers } from "./struck-by.tsx";
import { foldTurns } from "./turns.ts";

const READINGS = [
  ["stands", "As it now stands"],
  ["played", "As it was played"],
] as const;

const isNarrowed = (logFilter: LogFilter): boolean => Object.values(logFilter).some(Boolean);

export function Log() {
  // With `sought`, a result of the last search is shown among its neighbours.
  const [{ logFilter, sought }, setShown] = useState<{ logFilter: LogFilter; sought?: Row }>({
    logFilter: {},
  });
  const filtered = isNarrowed(logFilter);
  const narrow = (change: (was: LogFilter) => LogFilter) =>
    setShown((was) => {
      const logFilter = change(was.logFilter);
      return { logFilter, sought: isNarrowed(logFilter) ? undefined : was.sought };
    });
  const [clearings, setClearings] = useState(0);
  const showAll = (sought?: Row) => {
    setShown({ logFilter: {}, sought });
    setClearings((count) => count + 1);
  };
  const [resets, setResets] = useState(0);
  const at = useComputed(() => viewOverride.value?.at).value;
  const as_seat = useComputed(() => viewOverride.value?.seat).value;
  const feed = useMemo(
    () =>
      new Feed({ ...logFilter, as_seat }, at ?? client().seq, at !== undefined, sought && pointOf(sought)),
    [JSON.stringify(logFilter), at, as_seat, resets, sought],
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
  // A search would hide the line that was just sent.
  const sent = () => (filtered || sought ? showAll() : feed.following || feed.toEnd());
  return (
    <>
      <Filters key={clearings} value={logFilter} onChange={narrow} />
      <RecapOffer />
      <FirstStep />
      <Entries feed={feed} sought={sought?.number} showInPlace={filtered ? showAll : undefined} />
      <Chat onSent={sent} />
    </>
  );
}

function Entries({
  feed,
  sought,
  showInPlace,
}: { feed: Feed; sought?: number } & Pick<EntryProps, "showInPlace">) {
  const filtered = showInPlace !== undefined;
  const shown = feed.state.value;
  const { earlier, later, loading } = shown;
  const [reading, setReading] = useState<Reading>("stands");
  const rows = useMemo(() => feed.rows(reading), [feed, shown, reading]);
  const { ref, onScroll, away } = useScrolling(feed, rows);
  // While a new feed loads, the last one's entries stay, so that scrubbing does not flicker.
  const last = useRef({ rows, revised: false });
  if (!loading || rows.length > 0) last.current = { rows, revised: feed.isRevised };
  const { rows: entries, revised } = last.current;
  const runs = useMemo(
    () => (filtered ? entries.map((each): [Row] => [each]) : foldTurns(entries)),
    [entries, filtered],
  );
  const drawn = (entry: Row) => (
    <MemoizedEntry
      key={`${entry.number} ${entry.game}`}
      entry={entry}
      sought={entry.number === sought}
      showInPlace={showInPlace}
    />
  );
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
            {runs.map((run) =>
              run.length === 1 ? (
                drawn(run[0])
              ) : (
                <FoldedTurns key={run[0].number} run={run} sought={sought}>
                  {run.map(drawn)}
                </FoldedTurns>
              ),
            )}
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
function MemoizedEntry(props: EntryProps) {
  return useMemo(() => <Entry {...props} />, [props.entry, props.sought, !props.showInPlace]);
}
