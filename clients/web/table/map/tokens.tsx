import { Icon, type MapView, view } from "../kit/index.ts";
import { pictureUrl } from "../pictures/index.ts";
import {
  type Character,
  type CharacterProps,
  charactersById,
  isHelpless,
} from "../play/characters/lookup.ts";
import { type Cell, sameCell } from "./geometry.ts";
import { placedAt } from "./ground.tsx";

// The middle of the range of health that each word covers, for a seat that sees no numbers.
const HEALTH_BY_LOOKS: Record<string, number> = {
  scratched: 0.88,
  wounded: 0.63,
  "badly wounded": 0.38,
  "near death": 0.13,
  down: 0,
};
const OTHER_SIDE_COLOURS = 3;

/** "Mags Calloway" is MC, "Raider 12" is R12, and "Dogmeat" is Do. */
export function initialsOf(name: string): string {
  const words = name.split(/\s+/).filter(Boolean);
  const [first, last] = [[...(words[0] ?? "?")], words.length > 1 ? words.at(-1) : undefined];
  const second =
    last === undefined ? (first[1] ?? "") : /^\d{1,3}$/.test(last) ? last : [...last][0]?.toUpperCase();
  return `${first[0]?.toUpperCase()}${second}`;
}

function sideClass(side: string): string {
  if (side === "party" || side === "foes") return `side-${side}`;
  const named = new Set(Object.values(view.value.characters).map((each) => each.side));
  const others = [...named].filter((each) => each !== "party" && each !== "foes").sort();
  return `side-${others.indexOf(side) % OTHER_SIDE_COLOURS}`;
}

const healthLeft = ({ health, hurt }: Character): number =>
  health ? Math.max(0, health.now) / (health.most || 1) : (HEALTH_BY_LOOKS[hurt] ?? 1);

/** How they are, in as much detail as this seat may see. */
export const stateOf = ({ health, hurt, hidden, conditions }: Character): string[] => [
  health ? `${health.now} of ${health.most} health` : hurt,
  ...(hidden ? ["hidden"] : []),
  ...conditions.map(({ name }) => name),
];

/** Everyone on the map, those who stand last, so that they are drawn over the fallen. */
export const charactersOn = (map: MapView): Character[] =>
  charactersById(Object.keys(map.positions)).sort((a, b) => Number(isHelpless(b)) - Number(isHelpless(a)));

/** Who is in a cell, the topmost first. */
export const charactersAt = (map: MapView, cell: Cell): Character[] =>
  charactersOn(map)
    .filter(({ id }) => sameCell(map.positions[id], cell))
    .reverse();

export const thingsAt = (map: MapView, cell: Cell) =>
  Object.entries(map.things).flatMap(([id, thing]) => (sameCell(thing.at, cell) ? { id, ...thing } : []));

/** A portrait or initials, in their side's colour and shape. */
export function Face({ who }: CharacterProps) {
  const url = pictureUrl(who.portrait);
  const initials = initialsOf(who.name);
  const marks = [isHelpless(who) && "fallen", who.hidden && "unrevealed", [...initials].length > 2 && "long"];
  return (
    <span
      class={["face", sideClass(who.side), ...marks.filter(Boolean)].join(" ")}
      data-text={url ? undefined : initials}
      aria-hidden="true"
    >
      {url && <img src={url} alt="" draggable={false} />}
    </span>
  );
}

interface Props {
  map: MapView;
  /** Where some are for now, because they are being dragged. */
  lifted?: Record<string, Cell>;
}

export function Tokens({ map, lifted }: Props) {
  const { encounter } = view.value;
  const acting = encounter?.id === map.encounter && encounter.acting;
  const everyone = charactersOn(map);
  const taken = new Set<string>();
  const shares = (cell: Cell) => taken.has(`${cell}`) || !taken.add(`${cell}`);
  const beneath = new Set(everyone.toReversed().filter(({ id }) => shares(map.positions[id] as Cell)));
  return (
    <>
      {everyone.map((who) => {
        const left = healthLeft(who);
        const marks = [
          who.id === acting && "acting",
          beneath.has(who) && "beneath",
          lifted?.[who.id] && "lifted",
        ];
        const about = [who.name, who.side, ...stateOf(who)].join(", ");
        return (
          <div
            key={who.id}
            class={["on-cell token", ...marks.filter(Boolean)].join(" ")}
            style={placedAt(map, lifted?.[who.id] ?? (map.positions[who.id] as Cell))}
            role="img"
            aria-label={about}
            title={about}
          >
            <Face who={who} />
            {left < 1 && !isHelpless(who) && (
              <span
                class={`token-health tone-${left > 0.5 ? "good" : left > 0.25 ? "gold" : "bad"}`}
                style={{ "--left": left }}
              />
            )}
            {who.conditions.length > 0 && !isHelpless(who) && (
              <span class="token-conditions" data-text={who.conditions.length} />
            )}
          </div>
        );
      })}
      {Object.entries(map.things).map(([id, { name, at }]) => (
        <div
          key={id}
          class="on-cell thing"
          style={placedAt(map, at)}
          role="img"
          aria-label={`${name}, on the ground`}
          title={name}
        >
          <Icon name="pack" />
        </div>
      ))}
    </>
  );
}
