import {
  act,
  Button,
  CommandButton,
  type HigherPowerSheet,
  isGm,
  Notice,
  PickOne,
  pluralize,
  Section,
} from "../../kit/index.ts";
import type { Character, CharacterProps } from "../../play/characters/lookup.ts";
import { contentEntries, contentNames } from "../../play/content.ts";
import { openForm } from "../../play/form.tsx";
import { ATTRIBUTES, sheetOf } from "./attributes.ts";
import { InventionFields, SkillGroups } from "./skills.tsx";

const textOf = (advantage: string) =>
  [...contentEntries("advantages"), ...contentEntries("races")].find(({ name }) => name === advantage)?.text;

function grant(who: Character): void {
  const { race, advantages } = sheetOf(who);
  const lacking = [...contentNames("advantages"), ...contentNames("races")].filter(
    (each) => each !== race && !advantages.includes(each),
  );
  openForm({
    title: `An advantage for ${who.name}`,
    submit: "Grant",
    command: "advantage.grant",
    start: { character: who.id, advantage: "" },
    ready: (args) => args.advantage,
    Fields: ({ args, change }) => (
      <PickOne
        label="Advantage or race"
        hint={textOf(args.advantage) ?? "A pack can add more."}
        options={lacking}
        value={args.advantage}
        onChange={(advantage) => change({ advantage })}
      />
    ),
  });
}

function invent(who: Character): void {
  openForm({
    title: `A skill of ${who.name}'s own`,
    submit: "Invent",
    command: "skill.invent",
    start: { character: who.id, name: "", attributes: [] as string[] },
    Fields: InventionFields,
    ready: (args) => args.name && args.attributes.length,
  });
}

export function Advantages({ who }: CharacterProps) {
  const { race, advantages } = sheetOf(who);
  const had = race ? [race, ...advantages] : advantages;
  if (had.length === 0 && !isGm.value) return null;
  const button = isGm.value && (
    <Button small icon="plus" onClick={() => grant(who)}>
      Grant one
    </Button>
  );
  return (
    <Section title="Advantages" actions={button}>
      <ul class="list">
        {had.map((advantage) => (
          <li key={advantage}>
            <div class="grow">
              <strong>{advantage}</strong>
              <span class="hint">{textOf(advantage)}</span>
            </div>
            {isGm.value && (
              <Button
                kind="quiet"
                small
                icon="trash"
                label={`Take away ${advantage}`}
                onClick={() => act("advantage.remove", { character: who.id, advantage })}
              />
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}

interface RaiseProps extends CharacterProps {
  name: string;
  what: { skill: string } | { attribute: string };
  now?: number;
  percent?: number;
  price?: number;
  spare: number;
}

function Raise({ who, name, what, now = 0, percent, price = 0, spare }: RaiseProps) {
  const args = { character: who.id, ...what };
  return (
    <li>
      <span class="grow">
        {name} <small class="muted">{percent}%</small>
      </span>
      <span class="number">{now}</span>
      {spare > 0 && (
        <CommandButton
          small
          icon="up"
          label={`Raise ${name} with 1 point`}
          command="points.spend"
          args={args}
        >
          1 point
        </CommandButton>
      )}
      <CommandButton
        small
        icon="up"
        label={`Raise ${name} for ${price} XP`}
        disabled={price > sheetOf(who).xp && !isGm.value}
        command="xp.spend"
        args={args}
      >
        {price} XP
      </CommandButton>
    </li>
  );
}

/** Such as "2 attribute points and 1 skill point", or nothing. */
export const sparePoints = (sheet: HigherPowerSheet): string =>
  [
    sheet.spare_attribute_points && pluralize(sheet.spare_attribute_points, "attribute point"),
    sheet.spare_skill_points && pluralize(sheet.spare_skill_points, "skill point"),
  ]
    .filter(Boolean)
    .join(" and ");

export function Advancement({ who }: CharacterProps) {
  const sheet = sheetOf(who);
  const { spare_attribute_points: forAttributes, spare_skill_points: forSkills } = sheet;
  const spare = sparePoints(sheet);
  const inventing = (
    <Button small icon="plus" onClick={() => invent(who)}>
      Invent a skill
    </Button>
  );
  return (
    <>
      <div class="unspent" role="status">
        <Notice icon="star">
          <p>
            <strong>{sheet.xp} XP</strong> to spend
            {spare && `, and ${spare} left from creation`}
          </p>
        </Notice>
      </div>
      <Advantages who={who} />
      <Section title="Attributes">
        <ul class="lines prices">
          {ATTRIBUTES.map(([attribute, name]) => (
            <Raise
              key={attribute}
              who={who}
              name={name}
              what={{ attribute }}
              now={sheet.attributes[attribute]}
              percent={sheet.attribute_percents[attribute]}
              price={sheet.costs.attributes[attribute]}
              spare={forAttributes}
            />
          ))}
        </ul>
      </Section>
      <Section title="Skill ratings" actions={inventing}>
        <div class="prices">
          <SkillGroups sheet={sheet}>
            {(skill, { rating, percent }) => (
              <Raise
                key={skill}
                who={who}
                name={skill}
                what={{ skill }}
                now={rating}
                percent={percent}
                price={sheet.costs.skills[skill]}
                spare={forSkills}
              />
            )}
          </SkillGroups>
        </div>
      </Section>
    </>
  );
}
