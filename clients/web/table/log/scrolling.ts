import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Feed } from "./feed.ts";
import type { Row } from "./rows.ts";

const AT_END_PX = 40;
const FETCH_AHEAD_PX = 600;

const below = (box: HTMLElement) => box.scrollHeight - box.scrollTop - box.clientHeight;

/** Keeps the reader's place as entries come and go at either end, and fetches more before they run out. */
export function useScrolling(feed: Feed, shown: readonly Row[]) {
  const ref = useRef<HTMLDivElement>(null);
  const place = useRef<{ entry: HTMLElement; offset: number }>(undefined);
  const placedAt = useRef(0);
  const [away, setAway] = useState(false);

  const keepPlace = () => {
    const box = ref.current;
    if (!box?.clientHeight) return;
    if (feed.following) box.scrollTop = box.scrollHeight;
    else if (place.current?.entry.isConnected)
      box.scrollTop = place.current.entry.offsetTop - place.current.offset;
    placedAt.current = box.scrollTop;
    setAway(!feed.following);
  };

  const notePlace = () => {
    const box = ref.current;
    // Ignore a scroll that `keepPlace` made: only the user's own scrolling counts.
    if (!box?.clientHeight || box.scrollTop === placedAt.current) return;
    placedAt.current = box.scrollTop;
    const entry = [...box.querySelectorAll<HTMLElement>(".entry")].find(
      ({ offsetTop, offsetHeight }) => offsetTop + offsetHeight > box.scrollTop,
    );
    place.current = entry && { entry, offset: entry.offsetTop - box.scrollTop };
    feed.following = below(box) < AT_END_PX && !feed.state.peek().later;
  };

  const onScroll = () => {
    const box = ref.current;
    notePlace();
    setAway(!feed.following);
    const { earlier, later, error } = feed.state.peek();
    if (!box?.clientHeight || feed.following || error) return;
    if (earlier && box.scrollTop < FETCH_AHEAD_PX) feed.showEarlier();
    else if (later && below(box) < FETCH_AHEAD_PX) feed.showLater();
  };

  // A scroll's event waits for the next frame, and new entries may be drawn before it.
  notePlace();
  useLayoutEffect(keepPlace, [feed, shown]);
  // A feed that opens at an entry is scrolled to it once.
  const opened = useRef<Feed>(undefined);
  useLayoutEffect(() => {
    const box = ref.current;
    const entry = box?.querySelector<HTMLElement>(".sought");
    if (!box || !entry || feed.state.peek().loading || opened.current === feed) return;
    opened.current = feed;
    place.current = { entry, offset: box.clientHeight / 3 };
    keepPlace();
    feed.following = below(box) < AT_END_PX && !feed.state.peek().later;
    setAway(!feed.following);
  });
  useEffect(() => {
    const observer = new ResizeObserver(keepPlace);
    for (const element of [ref.current, ref.current?.querySelector("ol")])
      if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [feed]);
  return { ref, onScroll, away };
}
