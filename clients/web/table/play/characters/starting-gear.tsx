import { Button, Checkbox, type FileItem, Notice, Select, Stepper, TextField } from "../../kit/index.ts";
import { contentNames } from "../content.ts";
import type { FieldsProps } from "../form.tsx";
import { screens } from "../screens.ts";

/** A builder's last step: what the character starts with. */
export function StartingGear({
  args: { items = [], notes = "" },
  change,
  unequipped = [],
}: FieldsProps<{ items?: FileItem[]; notes?: string }> & { unequipped?: readonly string[] }) {
  const replace = (item: FileItem, ...by: FileItem[]) =>
    change({ items: items.flatMap((each) => (each === item ? by : each)) });
  const chosen = items.map(({ name }) => name);
  const startingItem = (name: string) => screens().startingItem(name, chosen);
  const add = (name: string) => {
    const { place, count = 1 } = startingItem(name);
    const taken = items.some((item) => item.equipped && startingItem(item.name).place === place);
    change({ items: [...items, { name, count, equipped: Boolean(place) && !taken }] });
  };
  const lacking = contentNames("items").filter((name) => !chosen.includes(name));
  const unmet = chosen
    .map((name) => ({ name, needs: startingItem(name).needs ?? [] }))
    .filter(({ needs }) => needs.length > 0 && !needs.some((each) => chosen.includes(each)));
  return (
    <>
      <Select
        label="Starting gear"
        hint="More can be added on the sheet at any time."
        options={[["", "Add from the catalogue…"], ...lacking.sort()]}
        value=""
        onChange={(name) => name && add(name)}
      />
      <ul class="list starting-gear">
        {items.map((item) => (
          <li key={item.name}>
            <strong class="grow">{item.name}</strong>
            <Checkbox
              label="Equipped"
              value={item.equipped ?? false}
              onChange={(equipped) => replace(item, { ...item, equipped })}
            />
            <Stepper
              label={`Number of ${item.name}`}
              bare
              min={1}
              value={item.count ?? 1}
              onChange={(count) => replace(item, { ...item, count })}
            />
            <Button kind="quiet" icon="trash" label={`Remove ${item.name}`} onClick={() => replace(item)} />
          </li>
        ))}
      </ul>
      {unequipped.length > 0 && (
        <Notice>
          <p role="status">
            Not equipped, though ticked: {unequipped.join(", ")}. Each works from the pack, or other gear
            takes its place.
          </p>
        </Notice>
      )}
      {unmet.map(({ name, needs }) => (
        <div key={name} class="row">
          <span class="hint">For the {name}:</span>
          {needs.map((each) => (
            <Button key={each} small icon="plus" onClick={() => add(each)}>
              Add {each}
            </Button>
          ))}
        </div>
      ))}
      <TextField
        label="Notes"
        rows={4}
        placeholder="Looks, past, debts…"
        value={notes}
        onChange={(notes) => change({ notes })}
      />
    </>
  );
}
