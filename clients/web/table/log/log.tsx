import "./log.css";
import { useComputed } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { RecapOffer } from "../history/recap.tsx";
import { Button, client, Empty, type LoggedCommit, looking, Refusal } from "../kit/index.ts";
import { Chat } from "./chat.tsx";
import { Entry } from "./entry.tsx";
import { Feed, type Narrowing } from "./feed.ts";
import { Filters } from "./filters.tsx";
import { FirstStep } from "./first-step.tsx";
import { useScrolling } from "./scrolling.ts";
import { reviseStrikers } from "./struck-by.tsx";

export function Log() {
  const [narrowing, setNarrowing] = useState<Narrowing>({});
  const [resets, setResets] = useState(0);
  const at = useComputed(() => looking.value?.at).value;
  const as_seat = useComputed(() => looking.value?.seat).value;
  const feed = useMemo(
    () => new Feed({ ...narrowing, as_seat }, at ?? client().seq, at !== undefined),
    [JSON.stringify(narrowing), at, as_seat, resets],
  );
  useLayoutEffect(() => {
    const deafen = client().on("commit", (commit) => feed.hear(commit));
    return () => {
      deafen();
      feed.stop();
    };
  }, [feed]);
  useEffect(() => client().on("commit", reviseStrikers), []);
  useEffect(() => client().on("reset", () => setResets((count) => count + 1)), []);
  const sent = () => feed.following || feed.toEnd();
  return (
    <>
      <Filters value={narrowing} onChange={setNarrowing} />
      <RecapOffer />
      <FirstStep />
      <Entries feed={feed} narrowed={Object.values(narrowing).some(Boolean)} />
      <Chat onSent={sent} />
    </>
  );
}

function Entries({ feed, narrowed }: { feed: Feed; narrowed: boolean }) {
  const shown = feed.shown.value;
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
            <Unchanging key={entry.seq} entry={entry} />
          ))}
        </ol>
        {entries.length === 0 && narrowed && (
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
function Unchanging({ entry }: { entry: LoggedCommit }) {
  return useMemo(() => <Entry entry={entry} />, [entry]);
}
