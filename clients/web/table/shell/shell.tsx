import { type ComponentChildren, type ComponentType, Fragment } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { Audit } from "../audit/index.tsx";
import { LookingBar } from "../history/looking-bar.tsx";
import { Requests } from "../history/requests.tsx";
import { History } from "../history/timeline.tsx";
import { Button, type IconName, Notice, Tabs } from "../kit/index.ts";
import { focusChat } from "../log/chat.tsx";
import { Latest } from "../log/latest.tsx";
import { Log } from "../log/log.tsx";
import { play } from "../play/index.tsx";
import { Setup } from "../setup/setup.tsx";
import { onKey } from "./keys.ts";
import { inSight, PANELS, type Panel, selected, showPanel, tabbed } from "./layout.ts";
import { Disconnected, Masthead } from "./masthead.tsx";

// A panel that is `kept` stays mounted out of sight, so that what was open or half typed is still there.
const CONTENTS: Record<Panel, { icon: IconName; Content: ComponentType; kept?: boolean }> = {
  Log: { icon: "book", Content: Log, kept: true },
  Characters: { icon: "person", Content: play.Characters, kept: true },
  Encounter: { icon: "swords", Content: play.Encounter, kept: true },
  History: { icon: "history", Content: History },
  Table: { icon: "people", Content: Setup },
  Audit: { icon: "shield", Content: Audit },
};

export function Shell({ token }: { token: string }) {
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const tabs = (
    <Tabs
      label="Panels"
      tabs={tabbed.value.map((id) => ({ id, label: id, icon: CONTENTS[id].icon }))}
      value={selected.value}
      onChange={showPanel}
    />
  );
  return (
    <div class="shell">
      <button type="button" class="button primary skip" onClick={focusChat}>
        Skip to the chat box
      </button>
      <Masthead token={token} />
      <aside class="banners" aria-label="Notices">
        <Disconnected />
        <LookingBar />
        <Requests />
        <Contained>{play.Prompts && <play.Prompts />}</Contained>
      </aside>
      <main class="desk">
        {PANELS.map((panel) => {
          const { Content, kept } = CONTENTS[panel];
          return (
            <Fragment key={panel}>
              {/* Just before the panels that they choose, so that the Tab key goes from one to the other. */}
              {panel === tabbed.value[0] && tabs}
              <section
                class={`panel panel-${panel.toLowerCase()}`}
                aria-label={panel}
                hidden={!inSight(panel)}
                tabIndex={panel === "Log" ? undefined : 0}
              >
                <Contained>{(kept || inSight(panel)) && <Content />}</Contained>
              </section>
            </Fragment>
          );
        })}
        <Latest />
      </main>
    </div>
  );
}

/** A fault in one panel leaves the others working. */
function Contained({ children }: { children: ComponentChildren }) {
  const [fault, retry] = useErrorBoundary((error) => reportError(error));
  if (!fault) return <>{children}</>;
  return (
    <Notice tone="bad" icon="alert">
      <p>This part of the page has a fault. The game itself is safe on the server.</p>
      <Button small onClick={retry}>
        Try again
      </Button>
    </Notice>
  );
}
