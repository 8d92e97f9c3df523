import "./layout.css";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Empty } from "../kit/index.ts";

/** The Map panel. Its code is fetched only now, so a table with no map never loads it. */
export function MapPanel() {
  const [{ Screen, failed }, setLoaded] = useState<{ Screen?: ComponentType; failed?: boolean }>({});
  useEffect(() => {
    import("./screen.tsx").then(
      ({ FightScreen }) => setLoaded({ Screen: FightScreen }),
      () => setLoaded({ failed: true }),
    );
  }, []);
  if (Screen) return <Screen />;
  return (
    <Empty icon="map">
      <p>{failed ? "The map could not be loaded." : "Unrolling the map…"}</p>
      {failed && <Button onClick={() => location.reload()}>Reload the page</Button>}
    </Empty>
  );
}
