import {
  Badge,
  Button,
  CommandButton,
  type FalloutPerkChoice,
  type FalloutSkillPrices,
  type FalloutTrait,
  isGm,
  Notice,
  PickOne,
  pluralize,
  Refusal,
  Section,
  Select,
  useQuery,
} from "../../kit/index.ts";
import type { Character, CharacterProps } from "../../play/characters/lookup.ts";
import { contentEntries } from "../../play/content.ts";
import { More, openForm } from "../../play/form.tsx";
import { describeFeature, sheetOf } from "./stats.ts";

function raise(who: Character, { name, percent, area, area_percent = 0, steps }: FalloutSkillPrices): void {
  const inArea = (to: number) => (area ? ` (${area} ${area_percent + to - percent}%)` : "");
  openForm({
    title: `Raise ${name} from ${percent}%${inArea(percent)}`,
    submit: "Raise",
    command: "skill.raise",
    start: { character: who.id, skill: name, points: steps[0]?.points ?? 1 },
    Fields: ({ args, change }) => (
      <Select
        label="To"
        options={steps.map(
          (step) =>
            [
              `${step.points}`,
              `${step.percent}%${inArea(step.percent)}, for ${pluralize(step.points, "point")}`,
            ] as const,
        )}
        value={`${args.points}`}
        onChange={(points) => change({ points: Number(points) })}
      />
    ),
  });
}

function swapTrait(who: Character): void {
  const { traits } = sheetOf(who);
  const others = contentEntries<FalloutTrait>("traits").filter(
    ({ name, banned }) => !banned && !traits.includes(name),
  );
  openForm({
    title: "Swap a trait",
    submit: "Swap",
    command: "trait.swap",
    start: { character: who.id, old: traits[0] ?? "", new: others[0]?.name ?? "" },
    Fields: ({ args, change }) => (
      <>
        <PickOne label="Give up" options={traits} value={args.old} onChange={(old) => change({ old })} />
        <Select
          label="For"
          hint={describeFeature(others.find(({ name }) => name === args.new) ?? {})}
          options={others.map(({ name }) => name)}
          value={args.new}
          onChange={(name) => change({ new: name })}
        />
      </>
    ),
  });
}

function Perks({ who, perks, open }: CharacterProps & { perks: FalloutPerkChoice[]; open: boolean }) {
  return (
    <ul class="list perks">
      {perks.map((perk) => (
        <li key={perk.name}>
          <div class="grow">
            <strong>{perk.name}</strong> {perk.rank > 0 && <Badge>has rank {perk.rank}</Badge>}
            <span class="hint">{describeFeature(perk)}</span>
            {!perk.allowed && <span class="hint unmet">{perk.reasons.join(". ")}</span>}
          </div>
          {(open || isGm.value) && (
            <CommandButton
              small
              label={`Take ${perk.name}`}
              command="perk.take"
              args={{ character: who.id, perk: perk.name }}
            >
              Take
            </CommandButton>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Advancement({ who }: CharacterProps) {
  const { level, xp, next_level_xp, xp_value, skill_points, perk_picks } = sheetOf(who);
  const answer = useQuery("level.choices", { character: who.id });
  const { skills = [], perks = [], tags_left = 0, trait_swaps_left = 0 } = answer.result ?? {};
  const unspent = [
    skill_points && pluralize(skill_points, "skill point"),
    perk_picks && pluralize(perk_picks, "perk"),
  ].filter(Boolean);
  const allowed = perks.filter((perk) => perk.allowed);
  const swap = trait_swaps_left > 0 && (
    <Button small onClick={() => swapTrait(who)}>
      Swap a trait
    </Button>
  );
  return (
    <>
      <div class="unspent" role="status">
        <Notice tone={unspent.length > 0 ? "gold" : "plain"} icon="star">
          <p>
            <strong>{unspent.length > 0 ? `${unspent.join(" and ")} to spend` : "Nothing to spend"}</strong>
            <span class="hint">
              Level {level + 1} is {(next_level_xp - xp).toLocaleString()} XP away
              {xp_value > 0 && `. Defeating them is worth ${xp_value} XP`}
            </span>
          </p>
        </Notice>
      </div>
      <Refusal of={answer} />
      {(skill_points > 0 || tags_left > 0) && (
        <Section title="Skills">
          <ul class="lines prices">
            {skills.map((skill) => (
              <li key={skill.name}>
                <span class="grow">
                  {skill.name} {skill.tagged && <Badge>tagged</Badge>}
                  {skill.area && (
                    <span class="hint">
                      {skill.area} {skill.area_percent}%
                    </span>
                  )}
                </span>
                <span class="number">{skill.percent}%</span>
                {tags_left > 0 && !skill.tagged && (
                  <CommandButton
                    small
                    label={`Tag ${skill.name}`}
                    command="skill.tag"
                    args={{ character: who.id, skill: skill.name }}
                  >
                    Tag
                  </CommandButton>
                )}
                <Button
                  small
                  icon="up"
                  label={`Raise ${skill.name}`}
                  disabled={skill.steps.length === 0}
                  onClick={() => raise(who, skill)}
                >
                  Raise
                </Button>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section title="Perks" actions={swap}>
        {answer.result && allowed.length === 0 && <p class="muted">None is open to {who.name} yet.</p>}
        <Perks who={who} perks={allowed} open={perk_picks > 0} />
        <More label="Those out of reach, and why">
          <Perks
            who={who}
            perks={perks.filter((perk) => !perk.allowed).sort((a, b) => a.level - b.level)}
            open={false}
          />
        </More>
      </Section>
    </>
  );
}
