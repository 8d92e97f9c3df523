import { Fragment } from "preact";
import type { MapView } from "../kit/index.ts";
import { Area, Line, Tag } from "../map/marks.tsx";
import type { News } from "./news.tsx";

/** The news, drawn on the map: where someone walked, who attacked whom, and who was hurt. */
export function Trail({ map, news: { events }, over }: { map: MapView; news: News; over?: boolean }) {
  if (over) {
    const harm = new Map<string, number>();
    for (const event of events) {
      if (event.type === "DamageTaken")
        harm.set(event.character, (harm.get(event.character) ?? 0) + event.amount);
      if (event.type === "WoundSeen" && event.harmed && !harm.has(event.character))
        harm.set(event.character, Number.NaN);
    }
    return (
      <div class="harm">
        {[...harm].map(
          ([id, amount]) =>
            map.positions[id] && (
              <Tag key={id} map={map} at={map.positions[id]} tone={amount === 0 ? "plain" : "bad"}>
                {Number.isNaN(amount) ? "hit" : amount ? `−${amount}` : "no harm"}
              </Tag>
            ),
        )}
      </div>
    );
  }
  return (
    <>
      {events.map((event, place) => {
        if (event.type === "TokenMoved")
          return <Line key={place} map={map} cells={event.path} kind="walk past" />;
        if (event.type !== "AttackTraced") return null;
        return (
          <Fragment key={place}>
            <Area map={map} cells={event.cells} kind="danger past" />
            <Line map={map} cells={[event.start, event.to]} kind="shot past" />
          </Fragment>
        );
      })}
    </>
  );
}
