// One screen for all that follows a fight: how it went, the XP, the loot, and clearing up.
import "./aftermath.css";
import {
  type AftermathView,
  act,
  askFirst,
  Badge,
  Button,
  CommandButton,
  canAct,
  type DefeatedView,
  isGm,
  pluralize,
  Section,
  view,
} from "../../kit/index.ts";
import { AwardFields } from "../characters/damage-heal-xp.tsx";
import { charactersById, idsOf, nameOf, party } from "../characters/lookup.ts";
import { Name } from "../characters/roster.tsx";
import { Conditions, Health } from "../characters/status.tsx";
import { openForm } from "../form.tsx";
import { hasCharacters } from "../pickers.tsx";
import { Pile } from "./pile.tsx";

type Props = { aftermath: AftermathView };

const byName = new Intl.Collator(undefined, { numeric: true });

function Figures({ aftermath: { rounds, defeated, awarded, xp } }: Props) {
  const figures = [
    [rounds === 1 ? "round" : "rounds", rounds],
    ["defeated", defeated.length],
    awarded ? ["XP each", awarded] : xp && ["XP in all", xp.total],
  ] as const;
  return (
    <ul class="aftermath-figures">
      {figures.map(
        (figure) =>
          figure && (
            <li key={figure[0]}>
              <strong>{figure[1]}</strong> {figure[0]}
            </li>
          ),
      )}
    </ul>
  );
}

function Reward({ aftermath: { xp, awarded, name } }: Props) {
  if (!xp || awarded) return null;
  const ready = xp.each > 0 && xp.characters.length > 0;
  const choose = () =>
    openForm({
      title: `XP for ${name}`,
      submit: "Award",
      command: "aftermath.award",
      start: { characters: xp.characters.length > 0 ? xp.characters : idsOf(party()), amount: xp.each || 1 },
      Fields: AwardFields,
      ready: hasCharacters,
    });
  return (
    <div class="stack tight">
      <div class="row aftermath-actions">
        {ready && (
          <CommandButton kind="primary" icon="star" command="aftermath.award" args={{}}>
            Award {xp.each} XP each
          </CommandButton>
        )}
        <Button disabled={!canAct.value} onClick={choose}>
          {ready ? "Change…" : "Choose the XP…"}
        </Button>
      </div>
      {ready && <p class="hint">To {xp.characters.map(nameOf).join(", ")}.</p>}
    </div>
  );
}

function Defeated({ aftermath: { defeated } }: Props) {
  if (defeated.length === 0) return null;
  // One who is in the next fight is no body to clear.
  const lying = defeated.filter(({ id, cleared }) => !cleared && !view.value.encounter?.order.includes(id));
  const dead = lying.filter((each) => each.dead);
  const clear = (label: string, some: DefeatedView[]) => (
    <CommandButton
      small
      icon="trash"
      command="character.archive"
      args={{ characters: some.map(({ id }) => id) }}
    >
      {label} ({some.length})
    </CommandButton>
  );
  return (
    <Section title="The defeated">
      <ul class="defeated">
        {[...defeated]
          .sort((a, b) => byName.compare(a.name, b.name))
          .map(({ id, name, dead, cleared, hidden }) => (
            <li key={id}>
              <Badge
                tone={hidden ? "secret" : cleared ? "plain" : dead ? "bad" : "gold"}
                icon={hidden ? "hidden" : undefined}
              >
                {name} · {dead ? "dead" : "down"}
              </Badge>
            </li>
          ))}
      </ul>
      {lying.some(({ hidden }) => hidden) && (
        <p class="hint">The hidden add no XP and no loot, unless you reveal them.</p>
      )}
      {isGm.value && lying.length > 0 && (
        <div class="row">
          {dead.length > 0 && clear("Clear the dead", dead)}
          {lying.length > dead.length && clear("Clear all the defeated", lying)}
        </div>
      )}
    </Section>
  );
}

function Others({ aftermath }: Props) {
  const others = charactersById(aftermath.characters).sort((a, b) => Number(!a.owner) - Number(!b.owner));
  if (others.length === 0) return null;
  return (
    <Section title="Wounds and conditions">
      <ul class="roster survivors">
        {others.map((who) => (
          <li key={who.id}>
            <div class="grow">
              <Name who={who} />
              <Conditions who={who} removable />
            </div>
            <Health who={who} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function finish({ items, xp, awarded }: AftermathView): void {
  const left = [
    items.length > 0 && `The pile still has ${pluralize(items.length, "kind")} of loot.`,
    Boolean(xp?.total) && !awarded && "The XP has not been awarded.",
  ].filter(Boolean);
  const close = () => void act("aftermath.close", {});
  if (left.length === 0) close();
  else askFirst({ title: "Move on?", text: left.join(" "), verb: "Leave it behind" }, close);
}

export function AftermathScreen({ aftermath }: Props) {
  return (
    <section class="aftermath stack" aria-label="Aftermath">
      <div class="card stack">
        <div class="row">
          <div class="grow">
            <span class="eyebrow">Aftermath</span>
            <h2>{aftermath.name} is over</h2>
          </div>
          {isGm.value && (
            <Button
              small
              icon="check"
              disabled={!canAct.value}
              sends={aftermath.encounter}
              onClick={() => finish(aftermath)}
            >
              Move on
            </Button>
          )}
        </div>
        <Figures aftermath={aftermath} />
        <Reward aftermath={aftermath} />
      </div>
      {/* The pile can be long, and is what players come for. */}
      {isGm.value && <Defeated aftermath={aftermath} />}
      <Pile aftermath={aftermath} />
      {!isGm.value && <Defeated aftermath={aftermath} />}
      <Others aftermath={aftermath} />
    </section>
  );
}
