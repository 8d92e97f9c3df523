// The page's own panels, at a phone's width, with the map's beside them.
import { LookingBar } from "../table/history/looking-bar.tsx";
import { Requests } from "../table/history/requests.tsx";
import { Button, client, liveView, OpenDialogs, seatName, type Tab, Tabs } from "../table/kit/index.ts";
import { Latest } from "../table/log/latest.tsx";
import { Log } from "../table/log/log.tsx";
import { play } from "../table/play/index.tsx";
import { type Panel, selected, showPanel } from "../table/shell/layout.ts";
import { Disconnected } from "../table/shell/masthead.tsx";
import { MapPanel } from "./map.tsx";
import { leaveSeat } from "./seat.ts";

// The panels send each other to the front by the page's names, so the map takes one that is not used here.
const TABS: readonly Tab<Panel>[] = [
  { id: "Table", label: "Map", icon: "target" },
  { id: "Log", label: "Log", icon: "book" },
  { id: "Characters", label: "Characters", icon: "person" },
  { id: "Encounter", label: "Encounter", icon: "swords" },
];
const CONTENTS = [MapPanel, Log, play.Characters, play.Encounter];

export function Popover() {
  const front = TABS.find(({ id }) => id === selected.value)?.id ?? "Log";
  return (
    <div class="shell popover">
      <header class="masthead">
        <div class="grow">
          <h1>{liveView.value.table.name}</h1>
          <p class="hint">
            {seatName(client().seat)} · {liveView.value.clock.text}
          </p>
        </div>
        <Button kind="quiet" small onClick={leaveSeat}>
          Leave
        </Button>
      </header>
      <aside class="banners" aria-label="Notices">
        <Disconnected />
        <LookingBar />
        <Requests />
        {play.Prompts && <play.Prompts />}
      </aside>
      <main class="desk">
        <Tabs label="Panels" tabs={TABS} value={front} onChange={showPanel} />
        {CONTENTS.map((Content, place) => {
          const { id, label } = TABS[place] as Tab<Panel>;
          return (
            <section
              key={id}
              class={`panel panel-${label.toLowerCase()}`}
              aria-label={label}
              hidden={id !== front}
              tabIndex={id === "Log" ? undefined : 0}
            >
              <Content />
            </section>
          );
        })}
        <Latest />
      </main>
      <OpenDialogs />
    </div>
  );
}
