import type { Item } from "@owlbear-rodeo/sdk";
import { useEffect, useState } from "preact/hooks";
import { Badge, Button, canAct, Empty, isGm, Refusal, Section, Select, view } from "../table/kit/index.ts";
import {
  asChoices,
  type Character,
  characterById,
  inPlay,
  isHelpless,
  mayPlay,
} from "../table/play/characters/lookup.ts";
import { screens } from "../table/play/screens.ts";
import { bind, bindingError, characterOn } from "./bindings.ts";
import { type Distance, measure } from "./distance.ts";
import { scale, selection, tokens } from "./scene.ts";

/** A character, and the token that stands for them. */
interface Piece {
  token: Item;
  who: Character;
}

/** Owlbear Rodeo may send hidden tokens to a player's browser. Only a Rollbook GM is shown them. */
const visibleTokens = (): Item[] => (tokens.value ?? []).filter(({ visible }) => visible || isGm.value);

function pieces(): Piece[] {
  return visibleTokens().flatMap((token) => {
    const who = characterById(characterOn(token));
    return who && !who.retired ? [{ token, who }] : [];
  });
}

export function MapPanel() {
  if (!tokens.value) return <Empty icon="target">Open a scene in Owlbear Rodeo to use its tokens.</Empty>;
  const error = bindingError.value ? { message: bindingError.value } : undefined;
  return (
    <>
      <Selected />
      <Refusal of={{ error }} />
      <Ranges />
    </>
  );
}

function Selected() {
  const chosen = visibleTokens().filter(({ id }) => selection.value.includes(id));
  const playable = inPlay().filter(mayPlay);
  // A token that stands for someone else's character is not this seat's to change.
  const free = chosen.filter((token) => {
    const who = characterById(characterOn(token));
    return !who || mayPlay(who);
  });
  if (playable.length === 0) return null;
  if (chosen.length === 0) return <p class="muted">Select a token on the map to bind it to a character.</p>;
  if (free.length === 0) return null;
  return (
    <div class="card stack">
      {free.map((token) => (
        <Select
          key={`${token.id} ${bindingError.value}`} // Remounts after a failure, to reset the choice.
          label={`The token “${token.name}” stands for`}
          hint={
            characterById(characterOn(token))?.hidden && "Only this browser knows, until they are revealed."
          }
          options={[["", "Nobody"], ...asChoices(playable)]}
          value={characterOn(token) ?? ""}
          disabled={!canAct.value}
          onChange={(id) => bind(token.id, id || undefined)}
        />
      ))}
    </div>
  );
}

function Ranges() {
  const all = pieces();
  const own = all.filter(({ who }) => mayPlay(who));
  const acting = view.value.encounter?.acting;
  // A choice lasts until the turn moves on.
  const [chosen, setChosen] = useState<string>();
  useEffect(() => setChosen(undefined), [acting]);
  const from =
    own.find(({ token }) => token.id === chosen) ?? own.find(({ who }) => who.id === acting) ?? own[0];
  const others = all.filter(({ who }) => who.id !== from?.who.id);
  const distances = useDistances(from?.token, others);
  if (!from) return <Empty icon="target">No token on this map stands for a character of yours.</Empty>;
  const metres = ({ token }: Piece) => distances.get(token.id)?.metres ?? 0;
  const openAttack = screens().attackAtRange ?? screens().attack;
  // Several tokens may stand for one character: the one whose button was pressed comes first.
  const attack = (to: Piece) =>
    openAttack?.(from.who, to.who.id, (character) => {
      const piece = [to, ...others].find(({ who }) => who.id === character);
      return piece && distances.get(piece.token.id)?.metres;
    });
  return (
    <Section
      title={own.length > 1 ? "Distance from" : `Distance from ${from.who.name}`}
      actions={
        own.length > 1 && (
          <Select
            label="Measure from"
            bare
            options={own.map(({ token, who }) => [token.id, who.name])}
            value={from.token.id}
            onChange={setChosen}
          />
        )
      }
    >
      {others.length === 0 && <p class="muted">No other token is bound yet.</p>}
      <ul class="list ranges">
        {others
          .sort((a, b) => metres(a) - metres(b))
          .map((to) => (
            <Range
              key={to.token.id}
              from={from.who}
              to={to}
              distance={distances.get(to.token.id)}
              onAttack={openAttack && (() => attack(to))}
            />
          ))}
      </ul>
    </Section>
  );
}

function Range(props: { from: Character; to: Piece; distance?: Distance; onAttack?(): void }) {
  const { from, to, distance, onAttack } = props;
  const { token, who } = to;
  return (
    <li aria-current={selection.value.includes(token.id) || undefined}>
      <span class="distance number">{distance?.text}</span>
      <span class="grow">
        {who.name} {who.hidden && <Badge tone="secret">hidden</Badge>}
        <span class="hint">{[who.hurt, ...who.conditions.map(({ name }) => name)].join(" · ")}</span>
      </span>
      {onAttack && (
        <Button
          small
          kind={isHelpless(who) || !who.owner === !from.owner ? "quiet" : "primary"}
          icon="target"
          label={`Attack ${who.name}`}
          disabled={!distance || !canAct.value}
          onClick={onAttack}
        >
          Attack
        </Button>
      )}
    </li>
  );
}

/** Distances by token id. Empty while they are being measured again, so that no attack uses a stale one. */
function useDistances(from: Item | undefined, others: readonly Piece[]): ReadonlyMap<string, Distance> {
  const grid = scale.value;
  const places = JSON.stringify([from?.position, others.map(({ token }) => [token.id, token.position])]);
  const [last, setLast] = useState<{ places: string; grid: unknown; found: Map<string, Distance> }>();
  useEffect(() => {
    if (!from || !grid) return;
    let wanted = true;
    Promise.all(others.map(async ({ token }) => [token.id, await measure(from, token, grid)] as const)).then(
      (found) => wanted && setLast({ places, grid, found: new Map(found) }),
      () => {}, // The scene closed meanwhile.
    );
    return () => {
      wanted = false;
    };
  }, [places, grid]);
  return last?.places === places && last.grid === grid ? last.found : new Map();
}
