// Puts something into the past that was never entered, through the form that would have sent it.
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, type CommandName, openDialog, Select, view } from "../kit/index.ts";
import { summarize } from "../log/event-groups.ts";
import type { Row } from "../log/rows.ts";
import { passedTurn } from "../log/story.ts";
import { characterById } from "../play/characters/lookup.ts";
import { merged } from "../play/form.tsx";
import { play } from "../play/index.tsx";
import { PickCharacter } from "../play/pickers.tsx";
import { AsItStood } from "./as-it-stood.tsx";
import { ChangeDialog } from "./change-dialog.tsx";
import type { Args, Form } from "./change-entry.tsx";

interface Insertion {
  name: CommandName;
  args: Args;
}

function InsertFields(props: { character?: string; onChange(insertion?: Insertion): void }) {
  const forms = play.insertForms;
  const [character, setCharacter] = useState(props.character ?? view.value.encounter?.acting ?? "");
  const [form, setForm] = useState(forms[0]);
  const [changes, setChanges] = useState<Args>({});
  const known = characterById(character);
  const args = form && known && merged<Args>(form.start(character), changes);
  const ready = args && Object.values(args).every((value) => value !== "");
  useLayoutEffect(
    () => props.onChange(form && args && ready ? { name: form.command, args } : undefined),
    [form?.command, JSON.stringify(args)],
  );
  const Fields = form && (play.amendForms[form.command] as Form | undefined);
  return (
    <>
      {!props.character && (
        <PickCharacter
          label="Character"
          value={character}
          onChange={(id) => {
            setCharacter(id);
            setChanges({});
          }}
        />
      )}
      <Select
        label="What happened"
        options={forms.map(({ command, label }) => [command, label] as const)}
        value={form?.command ?? ""}
        onChange={(name) => {
          setForm(forms.find(({ command }) => command === name));
          setChanges({});
        }}
      />
      {Fields && args && <Fields args={args} change={(more) => setChanges((was) => ({ ...was, ...more }))} />}
    </>
  );
}

function InsertDialog({ entry, onClose }: { entry: Row; onClose(): void }) {
  const [insertion, setInsertion] = useState<Insertion>();
  const turn = passedTurn(entry);
  return (
    <ChangeDialog
      title={turn ? `What ${turn.name} did` : `Insert before #${entry.number}`}
      verb="Insert"
      command="revise"
      args={insertion && { edits: [{ op: "insert", before: entry.seq, ...insertion }] }}
      form
      onClose={onClose}
    >
      {!turn && <blockquote class="quoted">{summarize(entry.events, 2)}</blockquote>}
      <AsItStood before={entry.seq}>
        <InsertFields character={turn?.character} onChange={setInsertion} />
      </AsItStood>
    </ChangeDialog>
  );
}

export const openInsert = (entry: Row): void =>
  openDialog((close) => <InsertDialog entry={entry} onClose={close} />);

export function InsertWhatTheyDid({ entry }: { entry: Row }) {
  if (!passedTurn(entry)) return null;
  return (
    <div class="entry-labels">
      <Button small icon="plus" onClick={() => openInsert(entry)}>
        Insert what they did
      </Button>
    </div>
  );
}
