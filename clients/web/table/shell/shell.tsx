import { type ComponentChildren, type ComponentType, Fragment } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { SinceYouLeft } from "../attention/since-you-left.tsx";
import { Audit } from "../audit/index.tsx";
import { MapPanel } from "../fight/panel.tsx";
import { Requests } from "../history/requests.tsx";
import { History } from "../history/timeline.tsx";
import { ViewOverrideBar } from "../history/view-override-bar.tsx";
import { SharedPages } from "../journal/index.tsx";
import { Button, type IconName, Notice, Tabs } from "../kit/index.ts";
import { focusChat } from "../log/chat.tsx";
import { LatestEntry } from "../log/latest-entry.tsx";
import { Log } from "../log/log.tsx";
import { play } from "../play/index.tsx";
import { Setup } from "../setup/setup.tsx";
import { Disconnected, Header } from "./header.tsx";
import { onKey } from "./keys.ts";
import { isPanelVisible, type Panel, panels, selected, showPanel, tabbed } from "./layout.ts";

// A panel with `staysMounted` keeps its state while hidden, such as an open sheet or half-typed text.
const CONTENTS: Record<Panel, { icon: IconName; Content: ComponentType; staysMounted?: boolean }> = {
  Map: { icon: "map", Content: MapPanel, staysMounted: true },
  Log: { icon: "book", Content: Log, staysMounted: true },
  Characters: { icon: "person", Content: play.Characters, staysMounted: true },
  Encounter: { icon: "swords", Content: play.Encounter, staysMounted: true },
  History: { icon: "history", Content: History },
  Table: { icon: "people", Content: Setup },
  Audit: { icon: "shield", Content: Audit },
};

export function Shell() {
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
      <Header />
      <aside class="banners" aria-label="Notices">
        <Disconnected />
        <SinceYouLeft />
        <ViewOverrideBar />
        <Requests />
        <SharedPages />
        <ErrorBoundary>{play.Prompts && <play.Prompts />}</ErrorBoundary>
      </aside>
      <main class="panels">
        {panels.value.map((panel) => {
          const { Content, staysMounted } = CONTENTS[panel];
          return (
            <Fragment key={panel}>
              {/* The tabs come just before their panels, so that the Tab key moves from one to the other. */}
              {panel === tabbed.value[0] && tabs}
              <section
                class={`panel panel-${panel.toLowerCase()}`}
                aria-label={panel}
                hidden={!isPanelVisible(panel)}
                tabIndex={panel === "Log" || panel === "Map" ? undefined : 0}
              >
                <ErrorBoundary>{(staysMounted || isPanelVisible(panel)) && <Content />}</ErrorBoundary>
              </section>
            </Fragment>
          );
        })}
        <LatestEntry />
      </main>
    </div>
  );
}

/** A fault in one panel leaves the others working. */
function ErrorBoundary({ children }: { children: ComponentChildren }) {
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
