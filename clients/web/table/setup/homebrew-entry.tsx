import { useMemo } from "preact/hooks";
import {
  CommandDialog,
  humanize,
  Refusal,
  rules,
  Select,
  sameName,
  TextField,
  useDraft,
  useFetched,
} from "../kit/index.ts";
import { contentEntries, contentNames } from "../play/content.ts";
import { screens } from "../play/screens.ts";
import { RecordFields } from "./entry-fields.tsx";
import { type Fields, fetchDefinitions, rebased, shapeOfKind } from "./entry-shape.ts";

const HOMEBREW_DRAFT = "homebrew";

interface Draft {
  shelf: string;
  name: string;
  /** The entry that the GM chose to start from. */
  model: string;
  /** The fields as last edited, and what they had started from. The changes outlive a change of model. */
  edit?: { from: unknown; to: unknown };
}

/** The words that the table's content has under each field's name, as its text or as its keys. */
function wordsInUse(): Map<string, Set<string>> {
  const words = new Map<string, Set<string>>();
  const add = (field: string, word: string) => words.set(field, (words.get(field) ?? new Set()).add(word));
  const walk = (field: string, value: unknown): void => {
    if (typeof value === "string") add(field, value);
    else if (Array.isArray(value)) for (const each of value) walk(field, each);
    else {
      for (const [key, each] of Object.entries(value ?? {})) {
        add(field, key);
        walk(key, each);
      }
    }
  };
  walk("", Object.values(rules.value?.content ?? {}));
  for (const [target] of screens().effectTargets()) add("target", target);
  return words;
}

/** A field named for a shelf, such as `skill` or `not_races`, is offered that shelf's entries. */
function useSuggestions(): (field: string) => string[] {
  const words = useMemo(wordsInUse, [rules.value]);
  return (field) => {
    const listed = contentNames(`${field.split("_").at(-1)?.replace(/s$/, "")}s`);
    return listed.length > 0 ? listed : [...(words.get(field) ?? [])];
  };
}

export function HomebrewEntryDialog({ onClose }: { onClose(): void }) {
  const kinds = rules.value?.kinds ?? {};
  const shelves = Object.keys(kinds);
  const definitions = useFetched(fetchDefinitions);
  const suggest = useSuggestions();
  const [draft, setDraft] = useDraft<Draft>(HOMEBREW_DRAFT, { shelf: shelves[0] ?? "", name: "", model: "" });
  const { shelf, name, edit } = draft;

  const entries = contentEntries(shelf);
  const namesake = entries.find((each) => sameName(each.name, name));
  const model = entries.find((each) => each.name === draft.model) ?? namesake;
  const shape = shapeOfKind(kinds[shelf] ?? "", definitions.result ?? {});
  const start = shape.toForm(model);
  const fields = (edit ? rebased(edit.from, edit.to, start) : start) as Fields;
  const entry = { ...(shape.toPack(fields) as Fields), name: namesake?.name ?? name.trim() };
  return (
    <CommandDialog
      title="Make something of your own"
      submit={namesake ? "Change it" : "Add it"}
      command="pack.load"
      args={{ pack: { [shelf]: [entry] } }}
      draft={HOMEBREW_DRAFT}
      disabled={!definitions.result}
      onClose={onClose}
    >
      <div class="columns">
        <Select
          label="Kind"
          options={shelves.map((each) => [each, humanize(each)] as const)}
          value={shelf}
          onChange={(shelf) => setDraft({ shelf, name, model: "" })}
        />
        <Select
          label="Start from"
          options={[["", "Nothing"], ...contentNames(shelf)]}
          value={model?.name ?? ""}
          onChange={(model) => setDraft({ ...draft, model })}
        />
      </div>
      <TextField
        label="Name"
        hint={
          namesake
            ? `This changes ${namesake.name} to what is below.`
            : "A name that exists already changes that entry."
        }
        required
        value={name}
        onChange={(name) => setDraft({ ...draft, name })}
      />
      <Refusal of={definitions} />
      <RecordFields
        shape={shape}
        value={fields}
        onChange={(to) => setDraft({ ...draft, edit: { from: start, to } })}
        suggest={suggest}
      />
    </CommandDialog>
  );
}
