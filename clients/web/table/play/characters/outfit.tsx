import { Button, Checkbox, type FileItem, Select, Stepper, TextField } from "../../kit/index.ts";
import { namesOn } from "../cast.ts";
import type { Editing } from "../form.tsx";

/** A builder's last step: what the character starts with. */
export function Outfit({
  args: { items = [], notes = "" },
  change,
}: Editing<{ items?: FileItem[]; notes?: string }>) {
  const replace = (item: FileItem, ...by: FileItem[]) =>
    change({ items: items.flatMap((each) => (each === item ? by : each)) });
  const lacking = namesOn("items").filter((name) => !items.some((item) => item.name === name));
  return (
    <>
      <Select
        label="Starting gear"
        hint="More can be added on the sheet at any time."
        options={[["", "Add from the catalogue…"], ...lacking.sort()]}
        value=""
        onChange={(name) => name && change({ items: [...items, { name }] })}
      />
      <ul class="list outfit">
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
