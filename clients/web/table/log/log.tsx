import "./log.css";
import { useComputed } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { RecapOffer } from "../history/recap.tsx";
import { Button, client, Empty, type LoggedCommit, Refusal, viewOverride } from "../kit/index.ts";
import { Chat } from "./chat.tsx";
import { Entry } from "./entry.tsx";
import { Feed, type LogFilter } from "./feed.ts";
import { Filters } from "./filters.tsx";
import { FirstStep } from "./first-step.tsx";
import { useScrolling } from "./scrolling.ts";
import { reviseStrikers } from "./struck-by.tsx";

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
  const { ref, onScroll, away } = useScrolling(feed, shown);
  // While a new feed loads, the last one's entries stay, so that scrubbing does not flicker.
  const last = useRef(shown.entries);
  if (!loading || shown.entries.length > 0) last.current = shown.entries;
  const entries = last.current;
  return (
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
            <MemoizedEntry key={entry.seq} entry={entry} />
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
  );
}

/** A new commit redraws its own entry, and not the two hundred above it. */
function MemoizedEntry({ entry }: { entry: LoggedCommit }) {
  return useMemo(() => <Entry entry={entry} />, [entry]);
}
