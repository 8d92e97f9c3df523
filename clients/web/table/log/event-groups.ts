// Groups a commit's events for display: those shown, those collapsed under "Details", and target numbers.
import { type GameEvent, isGm, type RollMadeEvent, type TargetReckonedEvent } from "../kit/index.ts";
import { isAboutTheChange, isBookkeeping, isRevision, passedTurn } from "./story.ts";

export interface EventGroups {
  shown: GameEvent[];
  /** Each roll's target number, with its breakdown. */
  targets: Map<RollMadeEvent, TargetReckonedEvent>;
  /** Target numbers with no visible roll, as in a preview or a blind roll. */
  unrolled: TargetReckonedEvent[];
  collapsed: GameEvent[];
}

// Collapsed where another event sums them up: a new character's gear, or eight bodies', would fill the screen.
const SUMS_UP_GEAR: readonly GameEvent["type"][] = ["CharacterCreated", "LootClaimed", "ItemTraded"];
const GEAR_EVENTS: readonly GameEvent["type"][] = ["ItemGained", "ItemLost"];

export const isCritical = (event: GameEvent): boolean =>
  event.type === "RollMade" && /^critical /i.test(event.outcome ?? "");

/** Of two events for one target number, such as a subtotal and the full sum, returns the more complete. */
function fullest(first: TargetReckonedEvent | undefined, second: TargetReckonedEvent): TargetReckonedEvent {
  const weight = (each: TargetReckonedEvent) => each.parts.length + (each.chance == null ? 0 : 1000);
  return first && weight(first) >= weight(second) ? first : second;
}

const isPlainEndOfTurn = (event: GameEvent): boolean => event.type === "TurnEnded" && !event.skipped;

/** A ping is for the map alone. An entry that only ends a turn would mark the place of a hidden combatant's. */
export const isWorthListing = (events: readonly GameEvent[]): boolean =>
  passedTurn({ events }) !== undefined ||
  !events.every((event) => isPlainEndOfTurn(event) || isBookkeeping(event) || event.type === "MapPinged");

export function groupEvents(events: readonly GameEvent[]): EventGroups {
  const groups: EventGroups = { shown: [], targets: new Map(), unrolled: [], collapsed: [] };
  const waiting = new Map<string, TargetReckonedEvent>();
  const amends = events.some(({ type }) => type === "Amended");
  const counted = new Set(events.filter((each) => each.type === "DamageTaken").map((each) => each.character));
  const sumsUpGear = events.some(({ type }) => SUMS_UP_GEAR.includes(type));
  const isSummedUp = ({ type }: GameEvent) => sumsUpGear && GEAR_EVENTS.includes(type);
  const told = revisionLine(events);
  if (told) groups.shown.push(told);
  const passed = passedTurn({ events });
  if (passed) groups.shown.push({ ...passed, text: `${passed.name} had lost this turn, and passes it` });
  for (const event of joinHistory(events)) {
    if (event === told) continue;
    // A seat that sees the exact damage does not need the public description of the wound too.
    if (event.type === "WoundSeen" && counted.has(event.character)) continue;
    if (event.type === "TargetReckoned") {
      waiting.set(event.character, fullest(waiting.get(event.character), event));
    } else if (
      event.detail ||
      isSummedUp(event) ||
      ((amends || told) && event.type === "HistoryChanged") ||
      event.type === "RevisionFelt"
    ) {
      groups.collapsed.push(event);
    } else if (event.type !== "Labelled") {
      groups.shown.push(event);
    }
    if (event.type === "RollMade" && event.outcome) {
      const target = waiting.get(event.character ?? "");
      if (target) groups.targets.set(event, target);
      waiting.delete(event.character ?? "");
    }
  }
  groups.unrolled = [...waiting.values()];
  const ends = groups.collapsed.filter(isPlainEndOfTurn);
  groups.collapsed = groups.collapsed.filter((event) => !isPlainEndOfTurn(event));
  if (groups.shown.length === 0) {
    // One detail stands for the entry: if it can, one that says what happened in the game.
    const details = groups.collapsed.filter((event) => !isBookkeeping(event));
    const line =
      details.find((event) => !isAboutTheChange(event)) ?? ends[0] ?? details[0] ?? groups.collapsed[0];
    groups.shown = line ? [line] : [];
    groups.collapsed = groups.collapsed.filter((event) => event !== line);
  }
  return groups;
}

/**
 * A revision is told in one line: all of it to a GM, and to a player what it did to their characters. Undoing or
 * redoing one has no such line for a GM, who reads it as any other undo or redo.
 */
export function revisionLine(events: readonly GameEvent[]): GameEvent | undefined {
  if (!isRevision(events)) return undefined;
  if (isGm.value) return events.find(({ type }) => type === "StoryRevised");
  return (
    events.find(({ type }) => type === "RevisionFelt") ?? {
      type: "RevisionFelt",
      text: "The past has changed.",
      seat: "",
      changes: "",
    }
  );
}

/** An undo has one event for each audience that it affects. This merges them into one line. */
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

/** The text of a commit's first few shown events. */
export const summarize = (events: readonly GameEvent[], lines = 3): string =>
  groupEvents(events)
    .shown.slice(0, lines)
    .map(({ text }) => text)
    .join(" · ");
