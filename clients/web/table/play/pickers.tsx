import { Button, Field, PickMany, PickOne, Select, Stepper, sameName } from "../kit/index.ts";
import {
  asChoices,
  type Character,
  characterById,
  idsOf,
  inPlay,
  isHelpless,
  party,
} from "./characters/lookup.ts";
import type { FieldsProps } from "./form.tsx";
import type { Subject } from "./screens.ts";

const MAX_CHIPS = 12;

export const ableToAct = (some: readonly Character[]): Character[] => some.filter((who) => !isHelpless(who));

interface Picks<T> {
  label: string;
  among?: readonly Character[];
  hint?: string;
  value: T;
  onChange(value: T): void;
}

export function PickCharacter({ among = inPlay(), ...field }: Picks<string>) {
  if (among.length === 0) return <p class="muted">There is nobody to choose.</p>;
  if (among.length <= MAX_CHIPS) return <PickOne {...field} options={asChoices(among)} />;
  return <Select {...field} options={[["", "Choose…"], ...asChoices(among)]} />;
}

/** With `toAct`, the shortcuts leave out those who cannot. */
export function PickCharacters({ among = inPlay(), toAct, ...field }: Picks<string[]> & { toAct?: boolean }) {
  const offered = toAct ? ableToAct(among) : among;
  const groups = {
    "The party": idsOf(party()).filter((id) => offered.some((who) => who.id === id)),
    Everyone: idsOf(offered),
    Nobody: [],
  };
  if (among.length === 0) return <p class="muted">There is nobody to choose.</p>;
  return (
    <div class="stack tight">
      <PickMany {...field} options={asChoices(among)} onChange={(ids) => field.onChange([...ids])} />
      {among.length > 2 && (
        <div class="shortcuts">
          {Object.entries(groups).map(([name, ids]) => (
            <Button key={name} kind="quiet" small onClick={() => field.onChange(ids)}>
              {name}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

export function CharactersField({ args, change }: FieldsProps<{ characters: string[] }>) {
  return (
    <PickCharacters label="Who" value={args.characters} onChange={(characters) => change({ characters })} />
  );
}

export const hasCharacters = (args: { characters: string[] }): boolean => args.characters.length > 0;

export function Modifier({ args, change, step = 5 }: FieldsProps<{ modifier?: number }> & { step?: number }) {
  return (
    <Stepper
      label="Modifier"
      step={step}
      value={args.modifier ?? 0}
      onChange={(modifier) => change({ modifier })}
    />
  );
}

type Named = Partial<Record<"skill" | "attribute" | "area", string | null>>;

const same = (a?: string | null, b?: string | null) => sameName(a ?? "", b ?? "");

export const chosenSubject = (subjects: readonly Subject[], args: Named): Subject | undefined =>
  subjects.find(({ label, skill, attribute, area }) =>
    attribute
      ? same(attribute, args.attribute) || same(label, args.attribute)
      : same(skill, args.skill) && same(area, args.area),
  );

export function PickSubject({
  args,
  change,
  subjects,
}: FieldsProps<Named> & { subjects: readonly Subject[] }) {
  const chosen = chosenSubject(subjects, args);
  const pick = (label: string) => {
    const { skill, attribute, area } = subjects.find((each) => each.label === label) ?? {};
    change({ skill, attribute, area });
  };
  const groupOf = ({ group, attribute }: Subject) => group ?? (attribute ? "Attributes" : "Skills");
  const groups = [...new Set(subjects.map(groupOf))].map((group) => {
    const names = subjects.filter((each) => groupOf(each) === group).map(({ label }) => label);
    return [group, group === "Skills" ? names.sort() : names] as const;
  });
  return (
    <Field label="Skill or attribute">
      {(id) => (
        <select id={id} value={chosen?.label ?? ""} onChange={(event) => pick(event.currentTarget.value)}>
          {!chosen && <option value="">{args.skill ?? args.attribute ?? "Choose…"}</option>}
          {groups.map(([group, names]) => (
            <optgroup key={group} label={group}>
              {names.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
      )}
    </Field>
  );
}

/** Circumstances that turn an effect on, such as "in the dark". */
export function Switches({ args, change }: FieldsProps<{ character: string; switches?: string[] }>) {
  const known = characterById(args.character)?.actions?.switches;
  if (!known?.length) return null;
  return (
    <PickMany
      label="Circumstances"
      options={known}
      value={args.switches ?? []}
      onChange={(switches) => change({ switches: [...switches] })}
    />
  );
}
