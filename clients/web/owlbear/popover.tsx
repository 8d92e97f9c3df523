// The extension's popover: the table page's panels at phone width, and a Map panel.

import { Requests } from "../table/history/requests.tsx";
import { ViewOverrideBar } from "../table/history/view-override-bar.tsx";
import {
  Button,
  client,
  liveView,
  OpenDialogs,
  seatName,
  type Tab,
  Tabs,
  Warnings,
} from "../table/kit/index.ts";
import { LatestEntry } from "../table/log/latest-entry.tsx";
import { Log } from "../table/log/log.tsx";
import { play } from "../table/play/index.tsx";
import { Disconnected } from "../table/shell/header.tsx";
import { type Panel, selected, showPanel } from "../table/shell/layout.ts";
import { MapPanel } from "./map.tsx";
import { leaveSeat } from "./seat.ts";

// `showPanel` takes the table page's panel ids, so the map borrows "Table", which has no panel here.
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
      <header class="page-header">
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
        <ViewOverrideBar />
        <Requests />
        {play.Prompts && <play.Prompts />}
      </aside>
      <main class="panels">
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
        <LatestEntry />
      </main>
      <OpenDialogs />
      <Warnings />
    </div>
  );
}
