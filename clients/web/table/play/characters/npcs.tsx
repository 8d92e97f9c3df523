import { Checkbox, type NpcAddArgs, Select, Stepper, TextField } from "../../kit/index.ts";
import { contentEntries, contentNames } from "../content.ts";
import { type FieldsProps, openForm } from "../form.tsx";

const PLAIN_HEALTH = 10;
export const WHAT_HIDING_DOES =
  "Players are not shown them until you reveal them. They may notice a pause for a hidden turn, or a gap in the log's numbers.";

export function NpcFields({ args, change }: FieldsProps<NpcAddArgs>) {
  const { opponent } = args;
  return (
    <>
      <Select
        label="From the bestiary"
        hint={contentEntries("opponents").find(({ name }) => name === opponent)?.text}
        options={[["", "No, just a name and health"], ...contentNames("opponents")]}
        value={opponent ?? ""}
        onChange={(name) => change({ opponent: name || undefined, health: name ? undefined : PLAIN_HEALTH })}
      />
      <TextField
        label="Name"
        placeholder={opponent ?? "Innkeeper"}
        value={args.name ?? ""}
        onChange={(name) => change({ name: name || undefined })}
      />
      <div class="columns">
        <Stepper
          label="How many"
          hint="Several are numbered."
          min={1}
          value={args.count ?? 1}
          onChange={(count) => change({ count })}
        />
        {!opponent && (
          <Stepper
            label="Health"
            min={1}
            value={args.health ?? PLAIN_HEALTH}
            onChange={(health) => change({ health })}
          />
        )}
      </div>
      <Checkbox
        label="Hidden"
        hint={WHAT_HIDING_DOES}
        value={args.hidden ?? false}
        onChange={(hidden) => change({ hidden })}
      />
    </>
  );
}

export function addNpcs(then?: (characters: string[]) => void): void {
  openForm({
    title: "Add NPCs",
    submit: "Add",
    command: "npc.add",
    start: { health: PLAIN_HEALTH } as NpcAddArgs,
    Fields: NpcFields,
    ready: (args) => args.opponent || args.name,
    done: (made) => then?.(made.characters),
  });
}
