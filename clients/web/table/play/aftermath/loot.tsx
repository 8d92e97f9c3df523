// The loot that the GM prepares for an encounter.
import { Button, CommandButton, Dialog, type LootAddArgs, openDialog, view } from "../../kit/index.ts";
import { ItemChoice } from "../characters/gear.tsx";
import { openForm } from "../form.tsx";

export const soMany = (count: number, name: string): string => (count === 1 ? name : `${count} × ${name}`);

export function addLoot(encounter: string): void {
  openForm({
    title: "Add loot",
    submit: "Add",
    command: "loot.add",
    start: { encounter, item: "", text: "" } as LootAddArgs,
    Fields: ItemChoice,
  });
}

function PreparedLoot({ encounter, onClose }: { encounter: string; onClose(): void }) {
  const add = (
    <Button kind="primary" icon="plus" onClick={() => addLoot(encounter)}>
      Add loot
    </Button>
  );
  return (
    <Dialog title="Loot" onClose={onClose} footer={add}>
      <p class="muted">It is secret until the fight ends, and then joins what the defeated carry.</p>
      <ul class="list">
        {view.value.prepared_loot?.[encounter]?.map(({ name, count, summary }) => (
          <li key={name}>
            <div class="grow">
              <strong>{soMany(count, name)}</strong>
              <span class="hint">{summary}</span>
            </div>
            <CommandButton
              small
              kind="quiet"
              icon="trash"
              label={`Remove ${name}`}
              command="loot.remove"
              args={{ encounter, item: name }}
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export const prepareLoot = (encounter: string): void =>
  openDialog((close) => <PreparedLoot encounter={encounter} onClose={close} />);

export function LootLine({ encounter }: { encounter: string }) {
  const loot = view.value.prepared_loot?.[encounter];
  return loot ? (
    <span class="hint">Loot: {loot.map(({ name, count }) => soMany(count, name)).join(", ")}</span>
  ) : null;
}
