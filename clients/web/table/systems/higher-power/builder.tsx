import { useState } from "preact/hooks";
import {
  Button,
  type HigherPowerFile,
  type HigherPowerSheet,
  isGm,
  PickMany,
  Select,
  Stepper,
  sameName,
  TextField,
} from "../../kit/index.ts";
import { Builder, DerivedStats } from "../../play/characters/builder.tsx";
import type { Step } from "../../play/characters/builder-pages.tsx";
import { StartingGear } from "../../play/characters/starting-gear.tsx";
import { contentNames } from "../../play/content.ts";
import { More, merged } from "../../play/form.tsx";
import { ATTRIBUTES } from "./attributes.ts";
import { InventionFields, SkillGroups } from "./skills.tsx";

type Props = Step<HigherPowerFile, HigherPowerSheet>;

const BLANK: HigherPowerFile = {
  name: "",
  attributes: Object.fromEntries(ATTRIBUTES.map(([code]) => [code, 3])),
};

function Attributes({ args, change, sheet, limits }: Props) {
  const races = contentNames("races");
  return (
    <>
      {races.length > 0 && (
        <Select
          label="Race"
          options={[["", "None"], ...races]}
          value={args.race ?? ""}
          onChange={(race) => change({ race: race || undefined })}
        />
      )}
      <div class="columns">
        {ATTRIBUTES.map(([code, name]) => (
          <Stepper
            key={code}
            label={name}
            hint={limits[code]?.join(" to ")}
            min={0}
            value={args.attributes[code] ?? 0}
            onChange={(score) => change({ attributes: { ...args.attributes, [code]: score } })}
          />
        ))}
      </div>
      <DerivedStats
        stats={{
          Health: sheet?.max_health,
          Defense: sheet && `${sheet.defense}%`,
          Initiative: sheet?.initiative,
          Speed: sheet?.speed,
        }}
      />
      {isGm.value && (
        <PickMany
          label="Advantages"
          options={contentNames("advantages")}
          value={args.advantages ?? []}
          onChange={(advantages) => change({ advantages: [...advantages] })}
        />
      )}
    </>
  );
}

function Inventions({ args, change }: Props) {
  const blank = { name: "", attributes: [] as string[] };
  const [skill, setSkill] = useState(blank);
  const { invented_skills: own = {}, skills = {} } = args;
  const listed = (name: string) => contentNames("skills").find((each) => sameName(each, name));
  const taken = listed(skill.name) ?? Object.keys(own).find((each) => sameName(each, skill.name));
  const add = () => {
    change({ invented_skills: { ...own, [skill.name.trim()]: skill.attributes } });
    setSkill(blank);
  };
  const drop = (name: string) =>
    change({
      invented_skills: merged(own, { [name]: undefined }),
      // A loaded file may invent a skill that this table lists, and its rating is then the real skill's.
      skills: listed(name) ? skills : merged(skills, { [name]: undefined }),
    });
  return (
    <More label="Invent a skill">
      <InventionFields args={skill} change={(changes) => setSkill({ ...skill, ...changes })} />
      {taken && (
        <p class="hint" role="status">
          {taken} is a skill already. Give it a rating below.
        </p>
      )}
      <div class="row">
        <Button
          icon="plus"
          disabled={Boolean(taken) || !skill.name.trim() || skill.attributes.length === 0}
          onClick={add}
        >
          Add the skill
        </Button>
        {Object.keys(own).map((name) => (
          <Button key={name} kind="quiet" icon="trash" onClick={() => drop(name)}>
            Drop {name}
          </Button>
        ))}
      </div>
    </More>
  );
}

function Skills(props: Props) {
  const { args, change, sheet, limits } = props;
  const [search, setSearch] = useState("");
  const hint = limits.skills && `A rating starts at ${limits.skills.join(" to ")}.`;
  return (
    <>
      <TextField
        label="Find a skill"
        bare
        placeholder="Find a skill"
        hint={hint}
        value={search}
        onChange={setSearch}
      />
      <Inventions {...props} />
      {sheet && (
        <SkillGroups sheet={sheet} search={search}>
          {(skill, { percent }) => (
            <li key={skill}>
              <span class="grow">
                {skill} <small class="muted">{sheet.skill_attributes[skill]}</small>
              </span>
              <span class="number">{percent}%</span>
              <Stepper
                label={skill}
                bare
                min={0}
                value={args.skills?.[skill] ?? 0}
                onChange={(rating) =>
                  change({ skills: merged(args.skills ?? {}, { [skill]: rating || undefined }) })
                }
              />
            </li>
          )}
        </SkillGroups>
      )}
    </>
  );
}

export const STEPS = { Attributes, Skills, Gear: StartingGear };

export function HigherPowerBuilder({ onClose }: { onClose(): void }) {
  return <Builder<HigherPowerFile, HigherPowerSheet> blank={BLANK} steps={STEPS} onClose={onClose} />;
}
