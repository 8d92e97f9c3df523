import { Badge, CommandButton, isGm, Notice, type Offer } from "../../kit/index.ts";
import type { CharacterProps } from "../../play/characters/lookup.ts";
import { actionsOf, facts, sending, sheetOf } from "./offers.ts";

function grouped(offers: readonly Offer[], by: (offer: Offer) => string): [string, Offer[]][] {
  return [...new Set(offers.map(by))].map((key) => [key, offers.filter((offer) => by(offer) === key)]);
}

/** One number or feat, with a button for each way to pay. The GM may press one that the rules would refuse. */
function Advance({ who, name, ways }: CharacterProps & { name: string; ways: Offer[] }) {
  const now = sheetOf(who).values[name];
  const barred = ways.every(({ why_not }) => why_not) && ways[0]?.why_not;
  return (
    <li>
      <span class="grow">
        {name} <small class="muted">{facts(ways[0]?.text, barred)}</small>
      </span>
      <span class="number">{now}</span>
      {ways.map(({ command, args, cost, why_not }) => (
        <CommandButton
          key={cost}
          small
          icon={now === undefined ? "plus" : "up"}
          label={`${now === undefined ? "Take" : "Raise"} ${name} for ${cost}`}
          disabled={Boolean(why_not) && !isGm.value}
          {...sending(command, { character: who.id, ...args })}
        >
          {cost}
        </CommandButton>
      ))}
    </li>
  );
}

export function Advancement({ who }: CharacterProps) {
  const { xp, points } = sheetOf(who);
  const { advances } = actionsOf(who);
  if (!who.owner) return <p class="muted">Only a player's character advances. Tap a number to correct it.</p>;
  return (
    <>
      <div class="unspent">
        <Notice tone={advances.some(({ why_not }) => !why_not) ? "gold" : "plain"} icon="star">
          <p role="status">
            <strong>{xp} XP</strong>
          </p>
          {points.map(
            ({ label, left }) =>
              left > 0 && (
                <Badge key={label} tone="gold">
                  {label}: {left}
                </Badge>
              ),
          )}
        </Notice>
      </div>
      {advances.length === 0 && <p class="muted">There is nothing to raise or to buy just now.</p>}
      {grouped(advances, ({ group }) => group ?? "Advances").map(([group, offers]) => (
        <div key={group}>
          <h3 class="eyebrow">{group}</h3>
          <ul class="lines prices advances">
            {grouped(offers, ({ name }) => name).map(([name, ways]) => (
              <Advance key={name} who={who} name={name} ways={ways} />
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}
