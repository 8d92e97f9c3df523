// The pile of loot, and who has taken what.
import { useRef, useState } from "preact/hooks";
import {
  type AftermathView,
  act,
  Button,
  CommandButton,
  canAct,
  isGm,
  type LootView,
  Menu,
  Section,
  Select,
  Stepper,
} from "../../kit/index.ts";
import {
  asChoices,
  type Character,
  characterById,
  inPlay,
  isHelpless,
  mayPlay,
  nameOf,
} from "../characters/lookup.ts";
import { openForm } from "../form.tsx";
import { addLoot, soMany } from "./loot.tsx";

function takeSome(who: Character, { name, count }: LootView): void {
  openForm({
    title: `${name} for ${who.name}`,
    submit: "Take",
    command: "loot.claim",
    start: { character: who.id, item: name, count: Math.ceil(count / 2) },
    Fields: ({ args, change }) => (
      <Stepper
        label="How many"
        min={1}
        max={count}
        value={args.count}
        onChange={(count) => change({ count })}
      />
    ),
  });
}

function Line({ line, taker, encounter }: { line: LootView; taker?: Character; encounter: string }) {
  const { name: item, count, summary } = line;
  const character = taker?.id ?? "";
  // Rounds and coins go by the handful, and guns one at a time.
  const wanted = line.stacks ? count : 1;
  const verb = count === 1 ? "Take" : line.stacks ? "Take all" : "Take 1";
  return (
    <li class={count === 0 ? "gone" : undefined}>
      <div class="grow">
        <strong>{item}</strong>
        {count > 1 && <span class="number"> × {count}</span>}
        <span class="hint">{summary}</span>
      </div>
      {count === 0 && <span class="hint">None left</span>}
      {taker && count > 0 && (
        <>
          <CommandButton
            small
            label={`${verb} ${item}`}
            command="loot.claim"
            args={{ character, item, count: wanted }}
          >
            {verb}
          </CommandButton>
          <Menu
            small
            label={`Options for ${item}`}
            disabled={!canAct.value || !(count > 1 || isGm.value)}
            items={() => [
              count > 1 && { label: "Take some…", icon: "pack", onSelect: () => takeSome(taker, line) },
              isGm.value && {
                label: "Take out of the game",
                icon: "trash",
                danger: true,
                onSelect: () => act("loot.remove", { item, encounter }),
              },
            ]}
          />
        </>
      )}
    </li>
  );
}

/** What runs out keeps its line, so that nothing moves under a finger while others take things. */
function useSteadyLines(items: readonly LootView[]): LootView[] {
  const known = useRef(new Map<string, LootView>()).current;
  for (const [name, line] of known) known.set(name, { ...line, count: 0 });
  for (const line of items) known.set(line.name, line);
  return canAct.value ? [...known.values()] : [...items];
}

function Claims({ claims }: Pick<AftermathView, "claims">) {
  if (claims.length === 0) return null;
  return (
    <ul class="list claims" aria-label="Taken">
      {claims.map(({ character, name, count }) => {
        const who = characterById(character);
        const has = (who?.inventory ?? []).reduce(
          (sum, each) => sum + (each.name === name ? each.count : 0),
          0,
        );
        return (
          <li key={`${character} ${name}`}>
            <span class="grow">
              {nameOf(character)} took {soMany(count, name)}
            </span>
            {has > 0 && (
              <CommandButton
                small
                kind="quiet"
                icon="undo"
                label={`Put back ${nameOf(character)}'s ${name}`}
                command="loot.return"
                args={{ character, item: name, count: Math.min(count, has) }}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function Pile({ aftermath: { encounter, items, claims, characters } }: { aftermath: AftermathView }) {
  const lines = useSteadyLines(items);
  const takers = inPlay().filter(
    (who) => mayPlay(who) && (who.owner || who.borrower || characters.includes(who.id)),
  );
  const [chosen, choose] = useState<string>();
  const taker =
    takers.find(({ id }) => id === chosen) ??
    takers.find((who) => characters.includes(who.id) && !isHelpless(who)) ??
    takers[0];
  const add = isGm.value && (
    <Button small icon="plus" disabled={!canAct.value} onClick={() => addLoot(encounter)}>
      Add loot
    </Button>
  );
  return (
    <Section title="Loot" actions={add}>
      {lines.length === 0 && claims.length === 0 && <p class="muted">There is nothing to take.</p>}
      {lines.length > 0 && taker && (takers.length > 1 || isGm.value) && (
        <div class="row loot-taker">
          <Select label="For" options={asChoices(takers)} value={taker.id} onChange={choose} />
          {isGm.value && (
            <CommandButton disabled={items.length === 0} command="loot.claim" args={{ character: taker.id }}>
              Take everything
            </CommandButton>
          )}
        </div>
      )}
      {lines.length > 0 && (
        <ul class="roster pile" aria-label="The pile">
          {lines.map((line) => (
            <Line key={line.name} line={line} taker={taker} encounter={encounter} />
          ))}
        </ul>
      )}
      <Claims claims={claims} />
    </Section>
  );
}
