import { Fragment } from "preact";
import { isGm, pluralize, Section, view } from "../../kit/index.ts";
import type { CharacterProps } from "../../play/characters/lookup.ts";
import { Attribute, Rollable, SheetValue, Stats } from "../../play/characters/sheet-values.tsx";
import { BuildWaits } from "./building.tsx";
import { actionsOf, capitalized, describeFeature, STATS, sheetOf } from "./stats.ts";

function Dying({ health }: { health: number }) {
  if (health > 0) return null;
  const lowest = Number(view.value.options.lowest_living_health);
  return (
    <p class="hint">
      {health < 0 ? `${-health} under 0` : "At 0"}. Death comes at {1 - lowest} under.
    </p>
  );
}

export function Vitals({ who }: CharacterProps) {
  const nearness = actionsOf(who)?.nearness ?? [];
  const sheet = sheetOf(who);
  return (
    <>
      <div class="fallout-vitals">
        <Stats
          who={who}
          stats={[
            ["action_points", "AP", sheet.action_points],
            ["armor_class", "AC", sheet.armor_class],
            ["sequence", "Sequence", sheet.sequence],
            ["critical_chance", "Critical", `${sheet.critical_chance}%`],
            ["melee_damage", "Melee", sheet.melee_damage],
            ["rads", "Rads", sheet.rads],
            ["level", "Level", sheet.level],
            ["xp", "XP", sheet.xp],
            ["caps", "Caps", sheet.caps],
            ["karma", "Karma", sheet.karma],
          ]}
        />
      </div>
      {sheet.reputation !== sheet.karma && <p class="hint">People react as to Karma {sheet.reputation}.</p>}
      <Dying health={sheet.health} />
      {nearness.length > 0 && <p class="hint">On the map: {nearness.map(capitalized).join(". ")}.</p>}
    </>
  );
}

function SkillLines({ who, title, names }: CharacterProps & { title: string; names: string[] }) {
  const { skills, tags } = sheetOf(who);
  if (names.length === 0) return null;
  return (
    <div class="may-break">
      <h3 class="eyebrow">{title}</h3>
      <ul class="lines">
        {names.map((skill) => {
          const { percent, area, area_percent } = skills[skill] ?? {};
          return (
            <Fragment key={skill}>
              <Rollable
                who={who}
                subject={{ label: skill, skill }}
                of={skill}
                value={`${percent}%`}
                strong={tags.includes(skill)}
              />
              {area && (
                <Rollable
                  who={who}
                  subject={{ label: area, skill, area }}
                  value={`${area_percent}%`}
                  strong
                />
              )}
            </Fragment>
          );
        })}
      </ul>
    </div>
  );
}

function Protection({ who }: CharacterProps) {
  const sheet = sheetOf(who);
  // The GM sees every damage type, so that they can correct one that is zero.
  const against = Object.entries(sheet.protection).filter(
    ([type, { dt, dr }]) => dt || dr || type === "normal" || isGm.value,
  );
  return (
    <Section title="Protection">
      <Stats
        who={who}
        stats={[
          ["healing_rate", "Healing rate", sheet.healing_rate],
          ["poison_resistance", "Poison", `${sheet.poison_resistance}%`],
          ["radiation_resistance", "Radiation", `${sheet.radiation_resistance}%`],
        ]}
      />
      <table class="protection">
        <thead>
          <tr>
            <th>Damage</th>
            <th>Threshold</th>
            <th>Resistance</th>
          </tr>
        </thead>
        <tbody>
          {against.map(([type, { dt, dr }]) => (
            <tr key={type}>
              <td>{capitalized(type)}</td>
              <td>
                <SheetValue who={who} of={`${type}_dt`} name={`Damage Threshold (${type})`} value={dt} />
              </td>
              <td>
                <SheetValue
                  who={who}
                  of={`${type}_dr`}
                  name={`Damage Resistance (${type})`}
                  value={`${dr}%`}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

export function Skills({ who }: CharacterProps) {
  const { attributes, skills, tags, features, unspent_attribute_points: unspent } = sheetOf(who);
  return (
    <>
      <ul class="attributes">
        {STATS.map(([attribute, label]) => (
          <Attribute
            key={attribute}
            who={who}
            subject={{ label, attribute }}
            of={attribute}
            value={attributes[attribute] ?? 0}
            note="d10"
          />
        ))}
      </ul>
      {unspent > 0 && <p class="hint">{pluralize(unspent, "attribute point")} left unspent at creation.</p>}
      <div class="skill-groups">
        <SkillLines who={who} title="Tagged" names={tags} />
        <SkillLines
          who={who}
          title="Skills"
          names={Object.keys(skills).filter((skill) => !tags.includes(skill))}
        />
      </div>
      <BuildWaits who={who} />
      <div class="side-by-side">
        <Section title="Traits and perks">
          <ul class="list">
            {features.map((feature) => (
              <li key={`${feature.kind} ${feature.name}`}>
                <div class="grow">
                  <strong>{feature.name}</strong>{" "}
                  <small class="muted">{feature.rank > 1 ? `rank ${feature.rank}` : feature.kind}</small>
                  <span class="hint">{describeFeature(feature)}</span>
                </div>
              </li>
            ))}
          </ul>
        </Section>
        <Protection who={who} />
      </div>
    </>
  );
}
