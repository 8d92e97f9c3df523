import { openDialog } from "../kit/index.ts";
import { warn } from "../session/outbox.ts";

/** Opens the Odds screen. Its code is fetched only now. */
export function openOdds(encounter: string): void {
  import("./screen.tsx").then(
    ({ OddsScreen }) => openDialog((close) => <OddsScreen encounter={encounter} onClose={close} />),
    () => warn({ title: "The odds could not be loaded", message: "Reload the page, and try again." }),
  );
}
