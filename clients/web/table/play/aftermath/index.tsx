// The ways into the aftermath of a fight. Its screen is fetched only when there is one.
import type { ComponentType } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type AftermathView, Button, Notice, pluralize, showPanel, view } from "../../kit/index.ts";
import { isPanelVisible } from "../../shell/layout.ts";
import { More } from "../form.tsx";

type Screen = ComponentType<{ aftermath: AftermathView }>;

function Fetched({ aftermath }: { aftermath: AftermathView }) {
  const [{ Screen, failed }, setLoaded] = useState<{ Screen?: Screen; failed?: boolean }>({});
  useEffect(() => {
    import("./screen.tsx").then(
      ({ AftermathScreen }) => setLoaded({ Screen: AftermathScreen }),
      () => setLoaded({ failed: true }),
    );
  }, []);
  if (Screen) return <Screen key={aftermath.encounter} aftermath={aftermath} />;
  return <p class="muted">{failed ? "This could not be loaded: reload the page." : "The dust settles…"}</p>;
}

/** During the next fight it is folded away. */
export function Aftermath() {
  const { aftermath, encounter } = view.value;
  if (!aftermath) return null;
  if (!encounter) return <Fetched aftermath={aftermath} />;
  return (
    <More label={`After ${aftermath.name}`}>
      <Fetched aftermath={aftermath} />
    </More>
  );
}

/** Whoever was on the map goes to the aftermath. Anyone else who has not looked is told of the loot. */
export function AftermathPrompt() {
  const { aftermath, encounter, map } = view.value;
  const [seen, setSeen] = useState<string>();
  const watched = useRef<string>(undefined);
  const looking = !encounter && isPanelVisible("Encounter");
  useEffect(() => {
    if (aftermath && !encounter && aftermath.encounter === watched.current) showPanel("Encounter");
    if (looking) setSeen(aftermath?.encounter);
    watched.current = map && isPanelVisible("Map") ? map.encounter : undefined;
  });
  if (!aftermath?.items.length || encounter || looking || seen === aftermath.encounter) return null;
  return (
    <Notice icon="pack">
      <p>
        {aftermath.name} left {pluralize(aftermath.items.length, "kind")} of loot
      </p>
      <Button small kind="primary" onClick={() => showPanel("Encounter")}>
        See the loot
      </Button>
    </Notice>
  );
}
