// How a commit's events are sorted for reading: what is told, what folds away, and what is only a label.
import type { GameEvent, RollMadeEvent, TargetReckonedEvent } from "../kit/index.ts";

export interface Telling {
  told: GameEvent[];
  /** The number that a roll was against, with its working. */
  targets: Map<RollMadeEvent, TargetReckonedEvent>;
  /** Targets with no roll in sight, as in a preview or a blind roll. */
  unrolled: TargetReckonedEvent[];
  folded: GameEvent[];
}

// What a new character brings along, and the rounds that they load, would fill the screen.
const OUTFITTING: readonly GameEvent["type"][] = ["ItemGained", "ItemLost"];

export const isCritical = (event: GameEvent): boolean =>
  event.type === "RollMade" && (event.outcome ?? "").startsWith("critical ");

/** Of several accounts of one target, such as a subtotal and the whole sum, only the fullest is kept. */
function fullest(first: TargetReckonedEvent | undefined, second: TargetReckonedEvent): TargetReckonedEvent {
  const weight = (each: TargetReckonedEvent) => each.parts.length + (each.chance == null ? 0 : 1000);
  return first && weight(first) >= weight(second) ? first : second;
}

export function tell(events: readonly GameEvent[]): Telling {
  const telling: Telling = { told: [], targets: new Map(), unrolled: [], folded: [] };
  const waiting = new Map<string, TargetReckonedEvent>();
  const amends = events.some(({ type }) => type === "Amended");
  const counted = new Set(events.filter((each) => each.type === "DamageTaken").map((each) => each.character));
  const arrivals = events.some(({ type }) => type === "CharacterCreated");
  const isOutfit = ({ type }: GameEvent) => arrivals && OUTFITTING.includes(type);
  for (const event of joinHistory(events)) {
    // Whoever is shown the damage has no need of a bystander's guess at it.
    if (event.type === "WoundSeen" && counted.has(event.character)) continue;
    if (event.type === "TargetReckoned") {
      waiting.set(event.character, fullest(waiting.get(event.character), event));
    } else if (event.detail || isOutfit(event) || (amends && event.type === "HistoryChanged")) {
      telling.folded.push(event);
    } else if (event.type !== "Labelled") {
      telling.told.push(event);
    }
    if (event.type === "RollMade" && event.outcome) {
      const target = waiting.get(event.character ?? "");
      if (target) telling.targets.set(event, target);
      waiting.delete(event.character ?? "");
    }
  }
  telling.unrolled = [...waiting.values()];
  if (telling.told.length === 0) telling.told = telling.folded.splice(0, 1);
  // That the last turn ended goes without saying.
  telling.folded = telling.folded.filter((event) => event.type !== "TurnEnded" || event.skipped);
  return telling;
}

/** An undo has one event for each audience that it touches. A reader wants one line. */
function joinHistory(events: readonly GameEvent[]): readonly GameEvent[] {
  const changes = events.filter((event) => event.type === "HistoryChanged");
  const [first] = changes;
  if (!first || changes.length === 1) return events;
  const all = (key: "struck" | "restored") =>
    changes.flatMap((each) => each[key] ?? []).sort((a, b) => a - b);
  const audience = changes.every((each) => each.audience)
    ? changes.flatMap((each) => each.audience ?? [])
    : undefined;
  const joined = { ...first, struck: all("struck"), restored: all("restored"), audience };
  return events.flatMap((event): GameEvent[] =>
    event === first ? [joined] : event.type === "HistoryChanged" ? [] : [event],
  );
}

/** A commit in a line or two. */
export const gist = (events: readonly GameEvent[], lines = 3): string =>
  tell(events)
    .told.slice(0, lines)
    .map(({ text }) => text)
    .join(" · ");
