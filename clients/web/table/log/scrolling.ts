import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Feed, Shown } from "./feed.ts";

const AT_END_PX = 40;
const FETCH_AHEAD_PX = 600;

/** Keeps the reader's place as entries come and go at either end, and fetches more before they run out. */
export function useScrolling(feed: Feed, shown: Shown) {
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

  const onScroll = () => {
    const box = ref.current;
    // A scroll that `keepPlace` made says nothing of what the reader wants.
    if (!box?.clientHeight || box.scrollTop === placedAt.current) return;
    placedAt.current = -1;
    const { earlier, later, error } = feed.shown.peek();
    const below = box.scrollHeight - box.scrollTop - box.clientHeight;
    const entry = [...box.querySelectorAll<HTMLElement>(".entry")].find(
      ({ offsetTop, offsetHeight }) => offsetTop + offsetHeight > box.scrollTop,
    );
    place.current = entry && { entry, offset: entry.offsetTop - box.scrollTop };
    feed.following = below < AT_END_PX && !later;
    setAway(!feed.following);
    if (error) return;
    if (earlier && box.scrollTop < FETCH_AHEAD_PX) feed.showEarlier();
    else if (later && below < FETCH_AHEAD_PX) feed.showLater();
  };

  useLayoutEffect(keepPlace, [feed, shown]);
  useEffect(() => {
    const observer = new ResizeObserver(keepPlace);
    for (const element of [ref.current, ref.current?.querySelector("ol")])
      if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [feed]);
  return { ref, onScroll, away };
}
