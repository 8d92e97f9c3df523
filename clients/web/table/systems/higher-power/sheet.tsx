import { useState } from "preact/hooks";
import { Badge, TextField } from "../../kit/index.ts";
import type { CharacterProps } from "../../play/characters/lookup.ts";
import { Attribute, Rollable, Stats } from "../../play/characters/sheet-values.tsx";
import { Advantages, sparePoints } from "./advancement.tsx";
import { ATTRIBUTES, sheetOf } from "./attributes.ts";
import { SkillGroups } from "./skills.tsx";

export function Vitals({ who }: CharacterProps) {
  const sheet = sheetOf(who);
  const unspent = sparePoints(sheet);
  return (
    <>
      <Stats
        who={who}
        stats={[
          ["defense", "Defense", `${sheet.defense}%`],
          ["armor", "Armor", sheet.armor],
          ["initiative", "Initiative", sheet.initiative],
          ["speed", "Speed", sheet.speed],
          ["shock", "Shock", sheet.shock],
          ["morale", "Morale", sheet.morale],
          ["heroism", "Heroism", sheet.heroism],
          ["xp", "XP", sheet.xp],
        ]}
      />
      {(sheet.broken || sheet.past_death > 0 || unspent) && (
        <span class="conditions">
          {sheet.broken && <Badge tone="bad">Broken</Badge>}
          {sheet.past_death > 0 && <Badge tone="bad">{sheet.past_death} damage past death</Badge>}
          {unspent && <Badge tone="gold">{unspent} unspent</Badge>}
        </span>
      )}
    </>
  );
}

export function Skills({ who }: CharacterProps) {
  const sheet = sheetOf(who);
  const [search, setSearch] = useState("");
  const skillsLike = (search: string) => (
    <SkillGroups sheet={sheet} search={search} trainedFirst>
      {(skill, { rating, percent }) => (
        <Rollable
          key={skill}
          who={who}
          subject={{ label: skill, skill }}
          of={skill}
          value={`${percent}%`}
          note={rating > 0 && `rating ${rating}`}
          strong={rating > 0}
        />
      )}
    </SkillGroups>
  );
  return (
    <>
      <ul class="attributes">
        {ATTRIBUTES.map(([attribute, label]) => (
          <Attribute
            key={attribute}
            who={who}
            subject={{ label, attribute }}
            of={attribute}
            value={sheet.attributes[attribute] ?? 0}
            note={`${sheet.attribute_percents[attribute]}%`}
          />
        ))}
      </ul>
      <div class="no-print">
        <TextField label="Find a skill" bare placeholder="Find a skill" value={search} onChange={setSearch} />
      </div>
      <div class={search && "no-print"}>{skillsLike(search)}</div>
      {search && <div class="print-only">{skillsLike("")}</div>}
      {sheet.advantages.length > 0 && (
        <div class="print-only">
          <Advantages who={who} />
        </div>
      )}
    </>
  );
}
