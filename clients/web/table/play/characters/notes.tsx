import { Button, isGm, Section, TextField } from "../../kit/index.ts";
import { openForm } from "../form.tsx";
import type { CharacterProps } from "./lookup.ts";

function Note({ who, title, gmOnly }: CharacterProps & { title: string; gmOnly: boolean }) {
  const notes = (gmOnly ? who.gm_notes : who.notes) ?? "";
  const edit = () =>
    openForm({
      title: `${title} on ${who.name}`,
      submit: "Save",
      command: "character.note",
      start: { character: who.id, notes, gm_only: gmOnly },
      Fields: ({ args, change }) => (
        <TextField label={title} bare rows={10} value={args.notes} onChange={(notes) => change({ notes })} />
      ),
    });
  const button = (
    <Button small icon="edit" label={`Edit ${title}`} onClick={edit}>
      Edit
    </Button>
  );
  return (
    <Section title={title} actions={button}>
      {notes ? <p class="notes">{notes}</p> : <p class="muted no-print">Nothing yet.</p>}
    </Section>
  );
}

export function Notes({ who }: CharacterProps) {
  return (
    <>
      <Note who={who} title="Notes" gmOnly={false} />
      {/* A printed sheet is handed to its player. */}
      {isGm.value && (
        <div class="no-print">
          <Note who={who} title="GM's notes" gmOnly />
        </div>
      )}
    </>
  );
}
