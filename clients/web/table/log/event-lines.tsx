import type { ComponentChildren } from "preact";
import { openPage } from "../journal/index.tsx";
import {
  Badge,
  Breakdown,
  FUDGE_FACES,
  type GameEvent,
  type HistoryChangedEvent,
  Icon,
  Linked,
  type RollMadeEvent,
  rules,
  signed,
  type TargetReckonedEvent,
} from "../kit/index.ts";
import { type EventGroups, isCritical } from "./event-groups.ts";

const FACES_SHOWN = 30;
const HEADING_CLASSES: Partial<Record<GameEvent["type"], string>> = {
  SessionStarted: "chapter",
  SessionEnded: "chapter",
  EncounterStarted: "scene",
  EncounterEnded: "scene",
  RoundStarted: "round",
};
// Any other outcome is a row of some table, and is neither good nor bad.
const TONES: Record<string, string> = { success: "good", hit: "good", failure: "bad", miss: "bad" };
const MINOR_EVENTS = /^(Seat|Table|Bookmark|Seed|Option|Pack|Request|Turn|Combatant|Text|Reason|Notes|Page)/;

const Withdrawn = () => <em class="muted">text withdrawn</em>;

/** What a commit did, line by line. With `marked`, lines that no player sees say so. */
export function EventLines({ groups, by, marked }: { groups: EventGroups; by: string; marked?: boolean }) {
  return (
    <>
      {groups.shown.map((event, place) => {
        const secret = marked && event.audience?.length === 0 && <SecretMark />;
        if (event.type === "RollMade") {
          return <Roll key={place} roll={event} target={groups.targets.get(event)} by={by} secret={secret} />;
        }
        if (event.type === "Said") {
          return (
            <p key={place} class={event.emote ? "said emote" : "said"}>
              <b>{by}</b> {!!event.to?.length && <span class="whispered">to {event.to.join(", ")} </span>}
              {event.withdrawn ? <Withdrawn /> : <Linked text={event.words ?? ""} />}
            </p>
          );
        }
        if ((event.type === "PageWritten" || event.type === "PageShared") && event.words) {
          return (
            <p key={place} class={event.type === "PageWritten" ? "line aside" : "line"}>
              {event.text}{" "}
              <button type="button" class="disclose" onClick={() => openPage(event.page)}>
                Read
              </button>
            </p>
          );
        }
        if (event.type === "StoryRevised" || event.type === "RevisionFelt") {
          return (
            <p key={place} class="line history-line">
              <Icon name="history" />
              {event.text}
            </p>
          );
        }
        if (event.type === "RealDiceNoted") {
          return (
            <p key={place} class="line history-line">
              <Icon name="dice" />
              {event.text}
            </p>
          );
        }
        if (event.type === "HistoryChanged") return <HistoryLine key={place} change={event} by={by} />;
        return (
          <p
            key={place}
            class={`line ${HEADING_CLASSES[event.type] ?? (event.detail || MINOR_EVENTS.test(event.type) ? "aside" : "")}`}
          >
            {event.text} {event.withdrawn && <Withdrawn />}
            {secret}
          </p>
        );
      })}
    </>
  );
}

export function SecretMark() {
  return (
    <span class="secret-mark" role="img" aria-label="GM only" title="GM only">
      <Icon name="lock" />
    </span>
  );
}

function HistoryLine({ change, by }: { change: HistoryChangedEvent; by: string }) {
  const numbers = (verb: string, seqs: number[] = []) => {
    if (seqs.length > 5) return `${verb} ${seqs.length} entries, #${seqs[0]} to #${seqs.at(-1)}`;
    return seqs.length > 0 && `${verb} ${seqs.map((seq) => `#${seq}`).join(", ")}`;
  };
  // An entry that is both has gone from one of its versions to another.
  const [struck, restored] = [new Set(change.struck), new Set(change.restored)];
  const swapped = [...struck].filter((seq) => restored.has(seq));
  const gone = [...struck].filter((seq) => !restored.has(seq));
  const back = [...restored].filter((seq) => !struck.has(seq));
  const amends = gone.length === 1 ? "amends" : "amends an entry, which undoes";
  const steps = [
    numbers(change.tool === "amend" ? amends : "undoes", gone),
    numbers("restores", back),
    numbers(change.tool === "redo" ? "redoes the changes to" : "takes back the changes to", swapped),
  ].filter(Boolean);
  return (
    <p class="line history-line">
      <Icon name={change.tool === "amend" || change.tool === "revise" ? "edit" : change.tool} />
      {by} {change.tool === "rewind" && "rewinds the table, which "}
      {steps.join(" and ")}
    </p>
  );
}

/** Elsewhere, `5d10>=8` counts the dice that show 8 or more. */
function whatWasCompared({ formula, dice }: RollMadeEvent): string | undefined {
  const [, pool, sides, sign, number] = /^(?:(\d+d(\d+)!?)|.*) ([<>]=?) (-?\d+)$/.exec(formula) ?? [];
  if (!sign || dice.length < 2) return undefined;
  const counts = Number(number) > 1 && Number(number) <= Number(sides);
  return `The total was compared.${counts ? ` To count successes, roll ${pool}cs${sign}${number}` : ""}`;
}

/** A game with the generic screens names its own outcomes, and says which are successes. */
function toneOf(outcome: string): string {
  const success = rules.value?.screens?.outcomes[outcome];
  if (typeof success === "boolean") return success ? "good" : "bad";
  return TONES[outcome.replace("critical ", "")] ?? "plain";
}

function Roll(props: {
  roll: RollMadeEvent;
  target?: TargetReckonedEvent;
  by: string;
  secret: ComponentChildren;
}) {
  const { roll, target } = props;
  const outcome = roll.outcome ?? "";
  const tone = toneOf(outcome);
  // A Fudge die is stored as a d3. Beside a real d3 it cannot be told apart, and shows its number.
  const fudge = roll.formula.includes("dF") && !/d3(?!\d)/.test(roll.formula);
  const alone = roll.dice.length === 1 && roll.dice[0]?.face === roll.total;
  const compared = whatWasCompared(roll);
  const needed = target?.chance != null && `needs ${target.total} or under`;
  return (
    <div class={`roll tone-${tone}${isCritical(roll) ? " critical" : ""}`}>
      <span class="roll-total">{roll.total}</span>
      <div class="grow">
        <p>
          {roll.name || props.by} rolls <b>{roll.about || roll.formula}</b>
          {roll.words && <i> {roll.words}</i>} {roll.withdrawn && <Withdrawn />}
          {props.secret}
        </p>
        <p class="roll-facts">
          {outcome && (
            <span class="outcome">
              {isCritical(roll) && <Icon name="star" />}
              {outcome}
            </span>
          )}
          {!alone &&
            roll.dice.slice(0, FACES_SHOWN).map(({ face, sides, dropped }, place) => (
              <span
                key={place}
                class={`die d${sides}`}
                title={`d${fudge && sides === 3 ? "F" : sides}${dropped ? ", dropped" : ""}`}
              >
                {dropped ? <s>{face}</s> : fudge && sides === 3 ? FUDGE_FACES[face - 1] : face}
              </span>
            ))}
          {roll.dice.length > FACES_SHOWN && <span>and {roll.dice.length - FACES_SHOWN} more</span>}
          {(needed || roll.about) && <span>{needed || roll.formula}</span>}
          {!!roll.own_modifier && <Badge tone="gold">own modifier {signed(roll.own_modifier)}</Badge>}
          {roll.dice.some(({ source }) => source === "typed") && <Badge>typed in</Badge>}
          {roll.dice.some(({ kept_from }) => kept_from != null) && <Badge>same dice</Badge>}
        </p>
        {compared && <p class="hint">{compared}</p>}
      </div>
    </div>
  );
}

/** An entry's expanded part: the breakdown of each target number, and the collapsed events. */
export function EntryDetails({ groups }: { groups: EventGroups }) {
  return (
    <div class="entry-details stack">
      {[...groups.targets.values(), ...groups.unrolled].map((target, place) => (
        <div key={place}>
          <p class="eyebrow">
            {target.name}: {target.about}
          </p>
          <Breakdown parts={target.parts} total={target.total} />
          <p class="hint">
            {target.chance == null ? "Before the opponent's numbers" : `${target.chance}% chance`}
            {!!target.critical_chance && `, ${target.critical_chance}% of a critical`}
          </p>
        </div>
      ))}
      {groups.collapsed.length > 0 && (
        <ul class="hint">
          {groups.collapsed.map(({ text }, place) => (
            <li key={place}>{text}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
