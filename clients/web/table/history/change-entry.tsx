import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import type { LoggedCommit } from "../kit/index.ts";
import { summarize } from "../log/event-groups.ts";
import { entryNumber, isAboutTheChange, placedOf } from "../log/story.ts";
import { AsItStood } from "./as-it-stood.tsx";
import { ChangeDialog } from "./change-dialog.tsx";

export type Args = Record<string, unknown>;
export type Form = ComponentType<{ args: Args; change(changes: Args): void }>;

/** Amends an entry. The fields open on its own arguments, and on the game as it then stood. */
export function ChangeEntry(props: { entry: LoggedCommit; Fields: Form; onClose(): void }) {
  const { entry, Fields, onClose } = props;
  const { seq, events } = entry;
  const given = (entry.deed ?? entry.command)?.args;
  const [changes, setChanges] = useState<Args>({});
  // In an amend, null removes an argument.
  const args = Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, value ?? null]));
  const happened = events.filter((event) => !isAboutTheChange(event));
  return (
    <ChangeDialog
      title={`Amend #${entryNumber(entry)}`}
      verb="Amend"
      command="amend"
      args={Object.keys(args).length > 0 ? { seq, args } : undefined}
      edits={[{ op: "change", seq, args }]}
      by={placedOf(entry)?.seat ?? entry.seat}
      quoted={seq}
      form
      onClose={onClose}
    >
      <blockquote class="quoted">{summarize(happened, 2)}</blockquote>
      <AsItStood before={seq}>
        <Fields
          args={{ ...given, ...changes }}
          change={(more) => setChanges((was) => ({ ...was, ...more }))}
        />
      </AsItStood>
    </ChangeDialog>
  );
}
