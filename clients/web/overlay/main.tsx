// A stream overlay: the turn order or the party, and the latest lines of the log.
import "./overlay.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { join, type ShownCommit, type View } from "../client/src/index.ts";

const LINES = 5;
const MOST_SHOWN = 12;
const link = new URLSearchParams(location.hash.slice(1));
const parts = (link.get("show") ?? "cast,log").split(",");
const view = signal<View>();
const lines = signal<readonly string[]>([]);
const fault = signal<string>();

function tell({ events }: ShownCommit): void {
  if (events.some((event) => event.type === "EntryPlaced" && event.pending)) return;
  // Lines that are up may be what was just taken back.
  const stale = events.some(({ type }) => type === "TextWithdrawn" || type === "HistoryChanged");
  const told = events.filter((event) => !event.detail && !event.audience && event.type !== "MapPinged");
  lines.value = [...(stale ? [] : lines.value), ...told.map(({ text }) => text)].slice(-LINES);
}

async function watch(): Promise<void> {
  const token = link.get("token");
  if (!token) throw new Error("Add #token= and a spectator's token to this address.");
  const table = await join(location.origin, token);
  if (table.role !== "spectator") {
    table.close();
    throw new Error("Use a spectator's link: this seat's secrets would be on the stream.");
  }
  view.value = table.view;
  table.on("view", (next) => (view.value = next));
  for await (const commit of table.commits()) tell(commit);
}

function Cast({ view: { table, encounter, characters } }: { view: View }) {
  const party = Object.keys(characters).filter(
    (id) => characters[id]?.side === "party" && !characters[id].retired,
  );
  const order = encounter?.order ?? party;
  // A crowd is shown from whoever is acting.
  const first = order.length > MOST_SHOWN ? Math.max(0, order.indexOf(encounter?.acting ?? "")) : 0;
  const shown = [...order.slice(first), ...order.slice(0, first)].slice(0, MOST_SHOWN);
  return (
    <>
      <h1>{encounter ? `${encounter.name}, round ${encounter.round}` : table.name}</h1>
      <ol class="cast">
        {shown.map((id) => {
          const { name, hurt, health } = characters[id] ?? {};
          return (
            <li key={id} class={id === encounter?.acting ? "acting" : undefined}>
              <b>{name}</b>
              <small>{health ? `${health.now} / ${health.most}` : hurt}</small>
              {health && (
                <meter
                  aria-label="Health"
                  value={health.now}
                  max={health.most}
                  low={health.most / 4}
                  high={health.most / 2}
                  optimum={health.most}
                />
              )}
            </li>
          );
        })}
      </ol>
    </>
  );
}

function Overlay() {
  if (fault.value || !view.value) return <h1>{fault.value ?? "Connecting"}</h1>;
  return (
    <>
      {parts.includes("cast") && <Cast view={view.value} />}
      {parts.includes("log") && (
        <ol class="log">
          {lines.value.map((line, at) => (
            <li key={at}>{line}</li>
          ))}
        </ol>
      )}
    </>
  );
}

render(<Overlay />, document.body);
addEventListener("hashchange", () => location.reload());
watch().catch(({ message }) => (fault.value = message));
