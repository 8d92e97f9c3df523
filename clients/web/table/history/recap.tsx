import { useEffect, useState } from "preact/hooks";
import {
  Button,
  client,
  Dialog,
  type GameEvent,
  type LoggedCommit,
  liveView,
  Notice,
  openDialog,
  Refusal,
  type RollbookError,
  type SessionView,
  type View,
} from "../kit/index.ts";
import { isCritical } from "../log/telling.ts";
import { recall, remember } from "../session/memory.ts";
import { readBack } from "./marks.ts";

const MOST_READ = 2_000;
const MOST_BEATS = 80;
const BARELY_BEGUN = 10;
const BEATS: readonly string[] = [
  "EncounterStarted",
  "EncounterEnded",
  "CharacterCreated",
  "CharacterRevealed",
  "CharacterRetired",
  "WoundSeen",
  "ConditionGained",
  "ItemHanded",
  "XPAwarded",
  "Rested",
  "ClockSet",
] satisfies GameEvent["type"][];

/** The turns of the story, and only those that everyone saw, so that it is safe to read aloud. */
function beatsOf(commits: LoggedCommit[], { seats }: View): GameEvent[] {
  const beats = commits.flatMap(({ events, seat = "" }) =>
    events.filter((event) => {
      if (event.audience) return false;
      if (event.type === "Said") return !event.withdrawn && (event.emote || seats[seat]?.role === "gm");
      return isCritical(event) || BEATS.includes(event.type);
    }),
  );
  // Of each character's wounds, the last tells enough.
  const wounds = new Map(
    beats.flatMap((beat) => (beat.type === "WoundSeen" ? [[beat.character, beat] as const] : [])),
  );
  return beats.filter((beat) => beat.type !== "WoundSeen" || wounds.get(beat.character) === beat);
}

function standing({ encounter, characters, clock }: View): string {
  if (!encounter) return `It is ${clock.text}.`;
  const acting = characters[encounter.acting ?? ""];
  return `${encounter.name} is in round ${encounter.round}${acting && !acting.hidden ? `, and it is ${acting.name}'s turn` : ""}.`;
}

export function openRecap(session: SessionView): void {
  openDialog((close) => <Recap session={session} onClose={close} />);
}

function Recap({ session, onClose }: { session: SessionView; onClose(): void }) {
  const [read, setRead] = useState<{ commits?: LoggedCommit[]; error?: RollbookError }>({});
  useEffect(() => {
    readBack({ session: session.number, before: client().seq + 1 }, MOST_READ).then(
      (commits) => setRead({ commits }),
      (error) => setRead({ error }),
    );
  }, []);
  const view = liveView.value;
  const beats = beatsOf(read.commits ?? [], view);
  const cut = beats.length > MOST_BEATS || (read.commits?.[0]?.seq ?? 0) > session.start;
  const party = Object.entries(view.characters).filter(
    ([, { owner, hidden, retired }]) => owner && !hidden && !retired,
  );
  return (
    <Dialog title={session.title} onClose={onClose}>
      <p class="eyebrow">Game session {session.number}, as everyone saw it</p>
      <Refusal of={read} />
      <div class="recap">
        {cut && <p class="hint">This is how it ended. The log has the rest.</p>}
        {beats.slice(-MOST_BEATS).map((beat, place) => (
          <Beat key={place} beat={beat} />
        ))}
        {beats.length === 0 && (
          <p class="muted">{read.commits ? "Nothing of note happened." : "Reading the log…"}</p>
        )}
      </div>
      <div class="card stack tight">
        <h3>Where things stand</h3>
        <p>{standing(view)}</p>
        <ul>
          {party.map(([id, { name, hurt, conditions }]) => (
            <li key={id}>
              <b>{name}</b>{" "}
              <span class="muted">{[hurt, ...conditions.map((each) => each.name)].join(", ")}</span>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

function Beat({ beat }: { beat: GameEvent }) {
  if (beat.type === "EncounterStarted") return <h3>{beat.name}</h3>;
  if (beat.type === "Said" && !beat.emote) return <blockquote class="quoted">{beat.words}</blockquote>;
  if (beat.type === "RollMade")
    return (
      <b>{`${beat.name || "Someone"} rolls a ${beat.outcome}${beat.about?.startsWith("to ") ? "" : ` at ${beat.about}`}. `}</b>
    );
  return <span>{beat.text.replace(/[.!?]?$/, (mark) => `${mark || "."} `)}</span>;
}

/** Offered once to whoever arrives at a game that has a past. */
export function RecapOffer() {
  const { id, seat } = client();
  const key = `recap ${id} ${seat}`;
  const [session, setSession] = useState(() =>
    recall("session", key)
      ? undefined
      : liveView
          .peek()
          .sessions.findLast(({ start, end }) => end !== null || client().seq - start > BARELY_BEGUN),
  );
  if (!session) return null;
  const dismiss = () => {
    remember("session", key, "seen");
    setSession(undefined);
  };
  const read = () => {
    dismiss();
    openRecap(session);
  };
  return (
    <div class="log-offer">
      <Notice tone="accent">
        <p>
          {session.end === null ? "The story so far" : "Last time"}: <b>{session.title}</b>
        </p>
        <Button small onClick={read}>
          Recap
        </Button>
        <Button kind="quiet" small icon="close" label="Dismiss the recap" onClick={dismiss} />
      </Notice>
    </div>
  );
}
