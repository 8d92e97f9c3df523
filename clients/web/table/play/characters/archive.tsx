// The GM's archive: characters who have left every view, and can be brought back.
import { useState } from "preact/hooks";
import {
  Button,
  type Choice,
  CommandDialog,
  mentions,
  openDialog,
  PickMany,
  TextField,
  useQuery,
  view,
} from "../../kit/index.ts";
import { allCharacters, asChoices, type Character, idsOf } from "./lookup.ts";

const MOST_SHOWN = 60;

interface PickProps {
  options: Choice<string>[];
  /** Buttons that each pick a group. */
  groups?: Record<string, string[]>;
  value: string[];
  onChange(ids: string[]): void;
}

/** There may be thousands, so only the first matches are listed. A group can pick more than are shown. */
function PickFromMany({ options, groups, value, onChange }: PickProps) {
  const [search, setSearch] = useState("");
  const labelled = options as (readonly [string, string])[];
  const found = labelled.filter(([, name]) => mentions(name, search));
  const shortcuts = { ...groups, [search ? "All found" : "Everyone"]: found.map(([id]) => id) };
  return (
    <>
      {options.length > 12 && <TextField label="Find" value={search} onChange={setSearch} />}
      <div class="shortcuts">
        {Object.entries(shortcuts)
          .filter(([, ids]) => ids.length > 0)
          .map(([name, ids]) => (
            <Button key={name} kind="quiet" small onClick={() => onChange(ids)}>
              {name} ({ids.length})
            </Button>
          ))}
        <Button kind="quiet" small onClick={() => onChange([])}>
          Nobody
        </Button>
      </div>
      <PickMany
        label="Who"
        hint={found.length > MOST_SHOWN ? `${MOST_SHOWN} of ${found.length} are shown.` : undefined}
        options={found.slice(0, MOST_SHOWN)}
        value={value}
        onChange={(ids) => onChange([...ids])}
      />
    </>
  );
}

function ArchiveDialog({ onClose }: { onClose(): void }) {
  const all = allCharacters();
  const retired = idsOf(all.filter((who) => who.retired));
  const [characters, setCharacters] = useState(retired);
  const idle = (who: Character) => !who.owner && !view.value.encounter?.order.includes(who.id);
  return (
    <CommandDialog
      title="Archive characters"
      submit={`Archive ${characters.length}`}
      command="character.archive"
      args={{ characters }}
      disabled={characters.length === 0}
      onClose={onClose}
    >
      <p class="muted">
        They leave everyone's screen, and any encounter. You can bring them back as they were.
      </p>
      <PickFromMany
        options={asChoices(all)}
        groups={{ Retired: retired, "NPCs not fighting": idsOf(all.filter(idle)) }}
        value={characters}
        onChange={setCharacters}
      />
    </CommandDialog>
  );
}

function BringBackDialog({ onClose }: { onClose(): void }) {
  const archived = useQuery("archive", {}).result?.characters;
  const [characters, setCharacters] = useState<string[]>([]);
  return (
    <CommandDialog
      title="Bring back from the archive"
      submit={`Bring back ${characters.length}`}
      command="character.archive"
      args={{ characters, archived: false }}
      disabled={characters.length === 0}
      onClose={onClose}
    >
      {archived?.length === 0 && <p class="muted">The archive is empty.</p>}
      {archived && archived.length > 0 && (
        <PickFromMany
          options={archived.map(({ id, name }) => [id, name])}
          value={characters}
          onChange={setCharacters}
        />
      )}
    </CommandDialog>
  );
}

export const archive = (): void => void openDialog((close) => <ArchiveDialog onClose={close} />);
export const bringBack = (): void => void openDialog((close) => <BringBackDialog onClose={close} />);
