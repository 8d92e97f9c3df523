import {
  Button,
  Checkbox,
  type FalloutFile,
  type FalloutRace,
  type FalloutSheet,
  type FalloutSkill,
  type FalloutSpecialization,
  type FalloutTrait,
  PickOne,
  Select,
  Stepper,
  TextField,
} from "../../kit/index.ts";
import { Builder, DerivedStats } from "../../play/characters/builder.tsx";
import type { Step } from "../../play/characters/builder-pages.tsx";
import { StartingGear } from "../../play/characters/starting-gear.tsx";
import { contentEntries } from "../../play/content.ts";
import { merged } from "../../play/form.tsx";
import { describeFeature, STATS } from "./stats.ts";

type Props = Step<FalloutFile, FalloutSheet>;

const BLANK: FalloutFile = {
  name: "",
  race: "Human",
  attributes: Object.fromEntries(STATS.map(([code]) => [code, 5])),
};

const toggled = (names: string[] = [], name: string): string[] =>
  names.includes(name) ? names.filter((each) => each !== name) : [...names, name];

function Stats({ args, change, sheet, limits }: Props) {
  const races = contentEntries<FalloutRace>("races");
  const race = args.race ?? sheet?.race;
  return (
    <>
      <PickOne
        label="Race"
        hint={describeFeature(races.find(({ name }) => name === race) ?? {})}
        options={races.map(({ name }) => name)}
        value={race ?? ""}
        onChange={(race) => change({ race })}
      />
      <div class="columns">
        {STATS.map(([code, name]) => (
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
          AP: sheet?.action_points,
          AC: sheet?.armor_class,
          Sequence: sheet?.sequence,
        }}
      />
    </>
  );
}

function Traits({ args, change, limits }: Props) {
  return (
    <>
      <p class="muted">
        Take up to {limits.traits?.[1]}, or none. One that changes a stat also changes its limits and the
        points to spend.
      </p>
      <div class="traits">
        {contentEntries<FalloutTrait>("traits")
          .filter(({ banned }) => !banned)
          .map((trait) => (
            <Checkbox
              key={trait.name}
              label={trait.name}
              hint={describeFeature(trait)}
              value={args.traits?.includes(trait.name) ?? false}
              onChange={() => change({ traits: toggled(args.traits, trait.name) })}
            />
          ))}
      </div>
    </>
  );
}

function Specializations({ args: { specializations = {} }, change, sheet, limits }: Props) {
  const skills = contentEntries<FalloutSkill>("skills").filter(
    ({ areas, open_areas }) => areas?.length || open_areas,
  );
  const set = (skill: string, to?: FalloutSpecialization) =>
    change({ specializations: merged(specializations, { [skill]: to }) });
  const add = (skill: string) =>
    set(skill, { area: skills.find(({ name }) => name === skill)?.areas?.[0] ?? "General", points: 1 });
  return (
    <>
      {skills.map(({ name, areas = [], open_areas }) => {
        const own = specializations[name];
        if (!own) return null;
        const area = {
          label: `Area of ${name}`,
          value: own.area,
          onChange: (area: string) => set(name, { ...own, area }),
        };
        const { percent, area_percent } = sheet?.skills[name] ?? {};
        return (
          <div key={name} class="card specialization">
            {open_areas ? <TextField {...area} suggestions={areas} /> : <Select {...area} options={areas} />}
            <Stepper
              label={`Points off ${name}`}
              hint={`${area_percent ?? percent}% in it, and ${percent}% otherwise`}
              min={0}
              value={own.points}
              onChange={(points) => set(name, { ...own, points })}
            />
            <Button
              kind="quiet"
              icon="trash"
              label={`Do not specialize in ${name}`}
              onClick={() => set(name)}
            />
          </div>
        );
      })}
      <Select
        label="Specialize"
        hint={`Move up to ${limits.specialization?.[1]} points from a skill to one area of it. This can be done only now.`}
        options={[
          ["", "Choose a skill…"],
          ...skills.map(({ name }) => name).filter((name) => !specializations[name]),
        ]}
        value=""
        onChange={(skill) => skill && add(skill)}
      />
    </>
  );
}

function Skills(props: Props) {
  const { args, change, sheet, limits } = props;
  return (
    <>
      <p class="muted">Tag {limits.tags?.[1]} skills. They start higher and rise faster.</p>
      <ul class="lines skill-groups">
        {Object.entries(sheet?.skills ?? {}).map(([skill, { percent }]) => (
          <li key={skill}>
            <div class="grow">
              <Checkbox
                label={skill}
                value={args.tags?.includes(skill) ?? false}
                onChange={() => change({ tags: toggled(args.tags, skill) })}
              />
            </div>
            <span class="number">{percent}%</span>
          </li>
        ))}
      </ul>
      <Specializations {...props} />
    </>
  );
}

export const STEPS = { Stats, Traits, Skills, Gear: StartingGear };

export function FalloutBuilder({ onClose }: { onClose(): void }) {
  return <Builder<FalloutFile, FalloutSheet> blank={BLANK} steps={STEPS} onClose={onClose} />;
}
