import { useEffect } from "preact/hooks";
import {
  act,
  Button,
  CommandButton,
  canAct,
  type EncounterView,
  isGm,
  Menu,
  Notice,
  showPanel,
  view,
} from "../../kit/index.ts";
import { hasMapPanel, isPanelVisible } from "../../shell/layout.ts";
import { characterById, isMine, mayPlay } from "../characters/lookup.ts";
import { screens } from "../screens.ts";
import { Decided } from "./decided.tsx";
import { ProposedTurn } from "./tactics.tsx";
import { upcoming } from "./upcoming.ts";

const BUZZ_MS = [120, 60, 120];

function Delay({ encounter: { done } }: { encounter: EncounterView }) {
  const waiting = upcoming(view.value).filter(({ id }) => !done.includes(id));
  const items = waiting.map(({ id, name }) => ({
    label: `Until after ${name}`,
    onSelect: () => act("turn.delay", { after: id }),
  }));
  return (
    <Menu kind="plain" icon="pause" label="Delay" disabled={waiting.length === 0} items={items}>
      Delay
    </Menu>
  );
}

/** Whose turn it is, with everything that they can do if this seat may do it. */
export function Turn({ encounter }: { encounter: EncounterView }) {
  const who = characterById(encounter.acting);
  const { Actions, Effort } = screens();
  const playing = who && mayPlay(who);
  return (
    <div class={`card turn stack${playing ? " playing" : ""}`}>
      <div class="row" role="status">
        <div class="grow">
          <span class="eyebrow">Round {encounter.round}</span>
          <h3>{who ? `${who.name}'s turn` : isGm.value ? "Nobody can act" : "Waiting for the GM"}</h3>
        </div>
        {who && <Effort who={who} />}
      </div>
      <Decided />
      {who && <ProposedTurn who={who} />}
      {playing && (
        <fieldset key={who.id} class="row action-buttons" disabled={!canAct.value}>
          <Actions who={who} />
        </fieldset>
      )}
      {(playing || isGm.value) && (
        <fieldset class="row turn-end" disabled={!canAct.value}>
          <Delay encounter={encounter} />
          <CommandButton icon="check" command="turn.end" args={{}} about={encounter.acting}>
            End turn
          </CommandButton>
        </fieldset>
      )}
    </div>
  );
}

/** Tells a player that it is their turn, on every panel, and vibrates their phone. */
export function TurnPrompt() {
  const { encounter } = view.value;
  const who = characterById(encounter?.acting);
  const mine = who && !isGm.value && canAct.value && isMine(who);
  useEffect(() => {
    if (mine && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  }, [mine && `${who.id} ${encounter?.round}`]);
  if (!mine) return null;
  const words = (
    <p class="your-turn" role="alert">
      <strong>Your turn</strong>, {who.name}
    </p>
  );
  // The map says so itself, and needs the room.
  if (isPanelVisible("Map")) return <div class="unseen">{words}</div>;
  const panel = hasMapPanel.value ? "Map" : "Encounter";
  return (
    <Notice tone="accent" icon="swords">
      {words}
      {!isPanelVisible(panel) && (
        <Button kind="primary" small onClick={() => showPanel(panel)}>
          Take it
        </Button>
      )}
    </Notice>
  );
}
