import { useState } from "preact/hooks";
import { CommandDialog, liveView, type PageListed, PickMany, PickOne } from "../kit/index.ts";

const WHO = [
  ["some", "Some seats"],
  ["all", "Everyone"],
  ["none", "Nobody"],
] as const;

export function ShareDialog({ page, onClose }: { page: PageListed; onClose(): void }) {
  const seats = Object.entries(liveView.value.seats)
    .filter(([id, { role, revoked }]) => role !== "gm" && !revoked && id !== page.author)
    .map(([id, { name }]) => [id, name] as const);
  const [who, setWho] = useState<(typeof WHO)[number][0]>(page.shared ? "some" : "all");
  const [picked, setPicked] = useState<readonly string[]>(page.shared ?? []);
  const chosen = picked.filter((id) => seats.some(([seat]) => seat === id));
  return (
    <CommandDialog
      title={`Share ${page.title}`}
      submit={who === "none" ? "Make it private" : "Share"}
      command="page.share"
      args={{ page: page.page, to: { some: chosen, all: null, none: [] }[who] }}
      disabled={who === "some" && chosen.length === 0}
      onClose={onClose}
    >
      <PickOne label="With" options={WHO} value={who} onChange={setWho} />
      {who === "some" && <PickMany label="Seats" options={seats} value={chosen} onChange={setPicked} />}
      <p class="hint">
        {who === "none"
          ? "Only its author and the GMs can open it then. What others were shown stays in their exports."
          : "It opens on their screens. They see its title, folder and text from now on, and no earlier draft."}
      </p>
    </CommandDialog>
  );
}
