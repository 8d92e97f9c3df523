// The ways into the journal. Its screens are fetched when one is first opened.
import { useEffect, useState } from "preact/hooks";
import { Button, client, type GameEvent, Notice, openLazily, seatName } from "../kit/index.ts";
import { journalChanges } from "./pages.ts";

export function openJournal(): void {
  openLazily(import("./screens.ts"), ({ Contents }, close) => <Contents onClose={close} />);
}

export function openPage(page: string): void {
  openLazily(import("./screens.ts"), ({ Reader }, close) => <Reader page={page} onClose={close} />);
}

export function openNotes(encounter: string, name: string): void {
  openLazily(import("./screens.ts"), ({ EncounterNotes }, close) => (
    <EncounterNotes encounter={encounter} name={name} onClose={close} />
  ));
}

/** A dialog that opened by itself now would take the keys from someone who is typing. */
function isBusy(): boolean {
  const field = document.activeElement?.closest<HTMLInputElement>("input, textarea");
  return !!field?.value || !!document.querySelector("dialog[open]");
}

/** Opens a page as it is shared with this seat, or offers it to someone who is busy. */
export function SharedPages() {
  const [offered, setOffered] = useState<{ page: string; text: string }[]>([]);
  const drop = (page: string) => setOffered((now) => now.filter((each) => each.page !== page));
  useEffect(() => {
    let openedAt = 0;
    const onEvent = (event: GameEvent, by: string | undefined) => {
      if (event.type.startsWith("Page")) journalChanges.value++;
      if (event.type === "PageUnshared" || event.type === "PageWithdrawn") drop(event.page);
      if (event.type !== "PageShared" || by === client().seat || !event.words) return;
      if (event.to && !event.to.includes(client().seat)) return;
      const { page } = event;
      drop(page);
      // Several arrive together after a lost connection. Only the first opens.
      if (isBusy() || Date.now() < openedAt + 2_000) {
        setOffered((now) => [...now, { page, text: `${seatName(by)} shares a page: ${event.words}` }]);
      } else {
        openedAt = Date.now();
        openPage(page);
      }
    };
    return client().on("commit", ({ seat, events }) => {
      for (const event of events) onEvent(event, seat);
    });
  }, []);
  return (
    <>
      {offered.slice(-3).map(({ page, text }) => (
        <Notice key={page} tone="accent" icon="page">
          <p role="status">{text}</p>
          <Button
            small
            onClick={() => {
              drop(page);
              openPage(page);
            }}
          >
            Read
          </Button>
          <Button small kind="quiet" icon="close" label="Dismiss" onClick={() => drop(page)} />
        </Notice>
      ))}
    </>
  );
}
