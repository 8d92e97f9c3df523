import { Button, canAct, isGm, Notice, role, seat, showPanel, view } from "../kit/index.ts";
import { openInvite } from "../seats/seats.tsx";
import { isPanelVisible } from "../shell/layout.ts";

/** What to do next, for a GM alone at a table or a player with nobody to play. */
export function FirstStep() {
  const { seats, characters } = view.value;
  if (!canAct.value) return null;
  if (isGm.value && Object.keys(seats).length === 1) {
    return <Step text="Only you are here so far." button="Add a player" onClick={openInvite} />;
  }
  const plays = Object.values(characters).some(
    ({ owner, borrower, retired }) => !retired && (owner === seat.value || borrower === seat.value),
  );
  if (role.value !== "player" || plays || isPanelVisible("Characters")) return null;
  return <Step text="You have nobody to play yet." button="Begin" onClick={() => showPanel("Characters")} />;
}

function Step({ text, button, onClick }: { text: string; button: string; onClick(): void }) {
  return (
    <div class="log-offer">
      <Notice tone="accent">
        <p>{text}</p>
        <Button small onClick={onClick}>
          {button}
        </Button>
      </Notice>
    </div>
  );
}
