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
import { isCritical } from "../log/event-groups.ts";
import { readStorage, writeStorage } from "../session/storage.ts";
import { fetchStory } from "./story-queries.ts";

const MAX_COMMITS_READ = 2_000;
const MAX_HIGHLIGHTS = 80;
const MIN_COMMITS_FOR_RECAP = 10;
const HIGHLIGHT_EVENTS: readonly string[] = [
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

/** The notable events. Only public ones are included, so that the recap is safe to read aloud. */
function highlightsOf(commits: LoggedCommit[], { seats }: View): GameEvent[] {
  const highlights = commits.flatMap(({ events, seat = "" }) =>
    events.filter((event) => {
      if (event.audience) return false;
      if (event.type === "Said") return !event.withdrawn && (event.emote || seats[seat]?.role === "gm");
      return isCritical(event) || HIGHLIGHT_EVENTS.includes(event.type);
    }),
  );
  // Keep only each character's last wound.
  const wounds = new Map(
    highlights.flatMap((highlight) =>
      highlight.type === "WoundSeen" ? [[highlight.character, highlight] as const] : [],
    ),
  );
  return highlights.filter(
    (highlight) => highlight.type !== "WoundSeen" || wounds.get(highlight.character) === highlight,
  );
}

function currentSituation({ encounter, characters, clock }: View): string {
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
    fetchStory({ first: session.start, last: session.end ?? undefined }, MAX_COMMITS_READ).then(
      (commits) => setRead({ commits }),
      (error) => setRead({ error }),
    );
  }, []);
  const view = liveView.value;
  const highlights = highlightsOf(read.commits ?? [], view);
  const cut = highlights.length > MAX_HIGHLIGHTS || read.commits?.length === MAX_COMMITS_READ;
  const party = Object.entries(view.characters).filter(
    ([, { owner, hidden, retired }]) => owner && !hidden && !retired,
  );
  return (
    <Dialog title={session.title} onClose={onClose}>
      <p class="eyebrow">Game session {session.number}, as everyone saw it</p>
      <Refusal of={read} />
      <div class="recap">
        {cut && <p class="hint">This is how it ended. The log has the rest.</p>}
        {highlights.slice(-MAX_HIGHLIGHTS).map((highlight, place) => (
          <Highlight key={place} highlight={highlight} />
        ))}
        {highlights.length === 0 && (
          <p class="muted">{read.commits ? "Nothing of note happened." : "Reading the log…"}</p>
        )}
      </div>
      <div class="card stack tight">
        <h3>Where things stand</h3>
        <p>{currentSituation(view)}</p>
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

function Highlight({ highlight }: { highlight: GameEvent }) {
  if (highlight.type === "EncounterStarted") return <h3>{highlight.name}</h3>;
  if (highlight.type === "Said" && !highlight.emote)
    return <blockquote class="quoted">{highlight.words}</blockquote>;
  if (highlight.type === "RollMade")
    return (
      <b>{`${highlight.name || "Someone"} rolls a ${highlight.outcome}${highlight.about?.startsWith("to ") ? "" : ` at ${highlight.about}`}. `}</b>
    );
  return <span>{highlight.text.replace(/[.!?]?$/, (mark) => `${mark || "."} `)}</span>;
}

/** Offers a recap of the latest game session, until it is read or dismissed in this tab. */
export function RecapOffer() {
  const { id, seat } = client();
  const key = `recap ${id} ${seat}`;
  const [session, setSession] = useState(() =>
    readStorage("session", key)
      ? undefined
      : liveView
          .peek()
          .sessions.findLast(
            ({ start, end }) => end !== null || client().seq - start > MIN_COMMITS_FOR_RECAP,
          ),
  );
  if (!session) return null;
  const dismiss = () => {
    writeStorage("session", key, "seen");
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
