import { useState } from "preact/hooks";
import {
  CommandDialog,
  Field,
  type LoggedCommit,
  Refusal,
  Select,
  Stepper,
  usePreview,
  useQuery,
  view,
} from "../kit/index.ts";
import { entryNumber } from "../log/story.ts";
import { useReason } from "./change-dialog.tsx";
import { Changes } from "./consequences.tsx";

/** The character that the entry damaged, or else the first that it names. */
function subjectOf(entry: LoggedCommit | undefined): string | undefined {
  const events = entry?.events ?? [];
  const named = [...events.filter(({ type }) => type === "DamageTaken"), ...events];
  return named
    .map((event) => ("character" in event ? event.character : ""))
    .find((id) => id && id in view.value.characters);
}

export function CorrectDialog({ entry, onClose }: { entry?: LoggedCommit; onClose(): void }) {
  const characterChoices = Object.entries(view.value.characters).map(([id, { name }]) => [id, name] as const);
  const [choice, setChoice] = useState<{ character: string; name?: string; to?: number }>({
    character: subjectOf(entry) ?? characterChoices[0]?.[0] ?? "",
  });
  const { character } = choice;
  const reason = useReason(true);
  const listed = useQuery("character.values", character ? { character } : undefined);
  const values = listed.result?.values ?? [];
  const value = values.find(({ name }) => name === choice.name) ?? values[0];
  const to = choice.to ?? value?.total ?? 0;
  const args = { character, value: value?.name ?? "", to, seq: entry && entryNumber(entry) };
  const ready = value && !listed.loading && to !== value.total;
  const preview = usePreview(
    "correct",
    ready ? { ...args, reason: "preview", share_reason: true } : undefined,
  );
  return (
    <CommandDialog
      title={entry ? `Correct a value, for #${entryNumber(entry)}` : "Correct a value"}
      submit="Correct"
      command="correct"
      args={{ ...args, ...reason.args }}
      disabled={!ready}
      onClose={onClose}
    >
      <p class="muted">
        {character ? "This sets a number as of now. Nothing is struck." : "There are no characters yet."}
      </p>
      <div class="columns">
        <Select
          label="Character"
          options={characterChoices}
          value={character}
          onChange={(id) => setChoice({ character: id, name: choice.name })}
        />
        <Field label="Value">
          {(id) => (
            <select
              id={id}
              value={value?.name}
              onChange={(event) => setChoice({ character, name: event.currentTarget.value })}
            >
              {[...new Set(values.map(({ group }) => group))].map((group) => (
                <optgroup key={group} label={group}>
                  {values
                    .filter((each) => each.group === group)
                    .map(({ name }) => (
                      <option key={name} value={name}>
                        {name}
                      </option>
                    ))}
                </optgroup>
              ))}
            </select>
          )}
        </Field>
      </div>
      {value && (
        <Stepper
          label="Should be"
          hint={`It is now ${value.total}.`}
          value={to}
          onChange={(to) => setChoice({ ...choice, to })}
        />
      )}
      {reason.fields(preview.result?.events)}
      <Refusal of={listed.error ? listed : preview} />
      <Changes changes={preview.result?.changes ?? []} />
    </CommandDialog>
  );
}
