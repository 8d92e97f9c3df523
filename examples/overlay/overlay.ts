// The turn order and the latest lines of the log, for a stream. docs/clients.md says how to run it.
import { join, type View } from "rollbook-client";

const LINES = 5;
const part = (id: string) => document.getElementById(id) as HTMLElement;

function item(text: string, className = ""): HTMLElement {
  return Object.assign(document.createElement("li"), { textContent: text, className });
}

function drawOrder({ table, encounter, characters }: View): void {
  part("title").textContent = encounter ? `${encounter.name}, round ${encounter.round}` : table.name;
  const order = (encounter?.order ?? []).map((id) =>
    item(`${characters[id]?.name} (${characters[id]?.hurt})`, id === encounter?.acting ? "acting" : ""),
  );
  part("order").replaceChildren(...order);
}

async function watch(link: string): Promise<void> {
  const table = await join(link, link.split("#token=")[1] ?? "");
  if (table.role !== "spectator") {
    table.close();
    throw new Error("Use a spectator's link: this seat's secrets would be on the stream.");
  }
  drawOrder(table.view);
  table.on("view", drawOrder);
  for await (const { events } of table.commits()) {
    const told = events.filter((event) => !event.detail && !event.audience);
    const withdrawn = events.some((event) => event.type === "TextWithdrawn");
    const lines = [...(withdrawn ? [] : part("log").children), ...told.map((event) => item(event.text))];
    part("log").replaceChildren(...lines.slice(-LINES));
  }
}

watch(decodeURIComponent(location.hash.slice(1))).catch((fault) => {
  part("title").textContent = fault.message;
});
