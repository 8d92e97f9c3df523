import type { ComponentType } from "preact";
import { Audit } from "../audit/index.tsx";
import { type IconName, Tabs } from "../kit/index.ts";
import { play } from "../play/index.tsx";
import { inSight, PANELS, type Panel, selected, showPanel, tabbed } from "./layout.ts";

// A panel that is `kept` stays mounted out of sight, so that what was open or half typed is still there.
const CONTENTS: Partial<Record<Panel, { icon: IconName; Content: ComponentType; kept?: boolean }>> = {
  Characters: { icon: "person", Content: play.Characters, kept: true },
  Encounter: { icon: "swords", Content: play.Encounter, kept: true },
  Audit: { icon: "shield", Content: Audit },
};

export function Shell() {
  return (
    <div class="shell">
      <div class="banners">{play.Prompts && <play.Prompts />}</div>
      <main class="desk">
        <Tabs
          label="Panels"
          tabs={tabbed.value.map((id) => ({ id, label: id, icon: CONTENTS[id]?.icon }))}
          value={selected.value}
          onChange={showPanel}
        />
        {PANELS.map((panel) => {
          const { Content, kept } = CONTENTS[panel] ?? {};
          return (
            <section
              key={panel}
              class={`panel panel-${panel.toLowerCase()}`}
              aria-label={panel}
              hidden={!inSight(panel)}
            >
              {Content && (kept || inSight(panel)) && <Content />}
            </section>
          );
        })}
      </main>
    </div>
  );
}
