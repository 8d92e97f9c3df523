import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { type Answer, client, connection, type PageListed, seatName } from "../kit/index.ts";

/** Counts what may have changed a page. No page is in the view, so the screens ask again when this moves. */
export const journalChanges = signal(0);

/** Like `useFetched`, but it is done again when a page changes, and keeps its last answer meanwhile. */
export function useJournal<T>(fetch: (wanted: () => boolean) => Promise<T>, key = ""): Answer<T> {
  const [answer, setAnswer] = useState<Omit<Answer<T>, "loading"> & { key?: string }>({});
  useEffect(() => {
    let wanted = true;
    fetch(() => wanted).then(
      (result) => wanted && setAnswer({ key, result }),
      (error) => wanted && setAnswer({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key, journalChanges.value, connection.value]);
  return { ...answer, loading: answer.key !== key };
}

export const mayEdit = ({ author }: PageListed): boolean =>
  client().role === "gm" || author === client().seat;

export function readersOf({ shared }: PageListed): string {
  return shared ? shared.map(seatName).join(", ") || "Private" : "Everyone";
}
