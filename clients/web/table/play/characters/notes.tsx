import {
  Button,
  CommandDialog,
  isGm,
  Notice,
  openDialog,
  readDraft,
  Section,
  TextField,
  useDraft,
} from "../../kit/index.ts";
import { type Character, type CharacterProps, characterById } from "./lookup.ts";

interface NoteProps extends CharacterProps {
  title: string;
  gmOnly: boolean;
}

const notesOf = (who: Character, gmOnly: boolean) => (gmOnly ? who.gm_notes : who.notes) ?? "";
const draftName = ({ who, gmOnly }: NoteProps) => `${gmOnly ? "GM's notes" : "notes"} ${who.id}`;

/** My text, followed by the lines of theirs that are new and that I do not have. */
function withTheirLines(mine: string, original: string, theirs: string): string {
  const known = new Set([...original.split("\n"), ...mine.split("\n")]);
  return [mine, ...theirs.split("\n").filter((line) => !known.has(line))].join("\n");
}

function NoteDialog({ onClose, ...note }: NoteProps & { onClose(): void }) {
  const { who, title, gmOnly } = note;
  const saved = notesOf(characterById(who.id) ?? who, gmOnly);
  const [{ notes, replacing }, setDraft] = useDraft(draftName(note), { notes: saved, replacing: saved });
  const overtaken = saved !== replacing && saved !== notes;
  const settle = (notes: string) => setDraft({ notes, replacing: saved });
  return (
    <CommandDialog
      title={`${title} on ${who.name}`}
      submit="Save"
      command="character.note"
      args={{ character: who.id, notes, gm_only: gmOnly, replacing }}
      draft={draftName(note)}
      disabled={overtaken}
      onClose={onClose}
    >
      {overtaken && (
        <Notice icon="alert">
          <div class="stack grow" role="alert">
            <strong>These notes have changed since you began. They now read:</strong>
            <p class="notes">{saved || "Nothing."}</p>
            <div class="row">
              <Button small kind="primary" onClick={() => settle(withTheirLines(notes, replacing, saved))}>
                Keep both
              </Button>
              <Button small onClick={() => settle(notes)}>
                Keep only mine
              </Button>
            </div>
          </div>
        </Notice>
      )}
      <TextField
        label={title}
        bare
        rows={10}
        value={notes}
        onChange={(notes) => setDraft({ notes, replacing })}
      />
    </CommandDialog>
  );
}

function Note(note: NoteProps) {
  const notes = notesOf(note.who, note.gmOnly);
  const edit = () => openDialog((close) => <NoteDialog {...note} onClose={close} />);
  const button = (
    <Button small icon="edit" label={`Edit ${note.title}`} onClick={edit}>
      Edit
    </Button>
  );
  return (
    <Section title={note.title} actions={button}>
      {readDraft(draftName(note)) !== undefined && (
        <p class="hint no-print">You have changes that are not saved. Edit to go on with them.</p>
      )}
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
