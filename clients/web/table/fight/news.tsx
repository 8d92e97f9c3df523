// The last thing that happened, for the card under the map and the trail on it.
import { useEffect, useState } from "preact/hooks";
import {
  client,
  type GameEvent,
  head,
  isGm,
  type LoggedCommit,
  pluralize,
  runQuery,
  type ShownCommit,
  showPanel,
  viewOverride,
} from "../kit/index.ts";
import { groupEvents, isCritical, revisionLine } from "../log/event-groups.ts";
import { isAboutTheChange, isPending, isRevision, placedOf } from "../log/story.ts";
import { charactersById, isMine } from "../play/characters/lookup.ts";
import { isPanelVisible } from "../shell/layout.ts";

const ENTRIES_SEARCHED = 20;
const ROLLS_SHOWN = 3;
const TONES: Record<string, string> = { success: "good", hit: "good", failure: "bad", miss: "bad" };
// The strip above the map tells of turns, and the map itself shows what the GM draws.
const NO_NEWS =
  /^(Turn|Round|Seat|Seed|Table|Bookmark|Request|Combatant|Encounter|Labelled|Map|Token(Placed|Lifted)|Side)/;

export type News = Pick<ShownCommit, "seq" | "events">;

const toldOf = (events: readonly GameEvent[]): GameEvent[] =>
  groupEvents(events).shown.filter(({ type }) => !NO_NEWS.test(type));

const changesHistory = ({ events }: News): boolean => events.some(({ type }) => type === "HistoryChanged");

const startsFight = ({ events }: News): boolean => events.some(({ type }) => type === "EncounterStarted");

const isNews = (commit: ShownCommit): boolean =>
  !placedOf(commit) && !changesHistory(commit) && toldOf(commit.events).length > 0;

/** The entry as it now stands, if the commit is an amend that left later play alone. */
function amendedIn({ seq, events }: News): News | undefined {
  const amends = events.some((event) => event.type === "HistoryChanged" && event.tool === "amend");
  if (!amends || isRevision(events)) return undefined;
  const entry = events.filter((event) => !isAboutTheChange(event));
  return toldOf(entry).length > 0 ? { seq, events: entry } : undefined;
}

/** A revision may have moved tokens and changed health, so its one line is news until history changes again. */
function latestOf(commits: readonly LoggedCommit[]): News | undefined {
  const change = commits.findLast(changesHistory);
  const revision = change && revisionLine(change.events) ? change : undefined;
  const last = commits.findLast(
    (each) => each === revision || (!each.struck && (isNews(each) || startsFight(each) || amendedIn(each))),
  );
  if (!last) return undefined;
  if (last === revision) return { seq: last.seq, events: toldOf(last.events).slice(0, 1) };
  return amendedIn(last) ?? last;
}

/** Follows the table, or the point of the past that is being looked at. */
export function useNews(): News | undefined {
  const [news, setNews] = useState<News>();
  const { at, seat } = viewOverride.value ?? {};
  useEffect(() => {
    let asked = 0;
    const look = async () => {
      const mine = ++asked;
      const before = (at ?? head.peek()) + 1;
      const page = await runQuery("log", { before, limit: ENTRIES_SEARCHED, as_seat: seat }).catch(() => {});
      if (mine === asked) setNews(latestOf(page?.commits ?? []));
    };
    look();
    const stop = client().on("commit", (commit) => {
      if (at !== undefined || isPending(commit)) return;
      if (seat || changesHistory(commit)) look();
      else if (isNews(commit)) {
        asked++;
        setNews(commit);
      }
    });
    return () => {
      asked++;
      stop();
    };
  }, [at, seat]);
  return news;
}

/** Of several turns in one entry, a player most needs those that hurt their own characters. */
function mostTelling(events: readonly GameEvent[]): readonly GameEvent[] {
  if (isGm.value) return events;
  const turns: GameEvent[][] = [[]];
  for (const event of events) {
    if (event.type === "TurnStarted") turns.push([]);
    turns.at(-1)?.push(event);
  }
  const hurtsMine = (event: GameEvent) =>
    event.type === "DamageTaken" && charactersById([event.character]).some(isMine);
  const painful = turns.filter((turn) => turn.some(hurtsMine));
  return painful.length > 0 ? painful.flat() : events;
}

/** A game's own outcome may be any words, such as "success at a cost", so it is given no plural. */
const counted = (count: number, outcome: string): string =>
  outcome.replace("critical ", "") in TONES ? pluralize(count, outcome) : `${count} × ${outcome}`;

/** How the first roll with an outcome came out. Several like rolls, as in a burst, are counted. */
function outcomeOf(told: readonly GameEvent[]): string | undefined {
  const first = told.find((event) => event.type === "RollMade" && event.outcome);
  if (first?.type !== "RollMade") return undefined;
  const counts = new Map<string, number>();
  let rolls = 0;
  for (const event of told.slice(told.indexOf(first))) {
    if (event.type !== "RollMade") break;
    if (event.about !== first.about || !event.outcome) continue;
    counts.set(event.outcome, (counts.get(event.outcome) ?? 0) + 1);
    rolls++;
  }
  return rolls < 2
    ? first.outcome
    : [...counts].map(([outcome, count]) => counted(count, outcome)).join(", ");
}

export function NewsCard({ news, hint }: { news: News | undefined; hint: string }) {
  const told = toldOf(mostTelling(news?.events ?? []));
  const rolls = told.filter((event) => event.type === "RollMade");
  const lines = told.filter((event) => event.type !== "RollMade").map(({ text }) => text);
  const [headline = rolls[0]?.text, ...after] = lines;
  if (!news || !headline) return <p class="map-card hint">{hint}</p>;
  const outcome = outcomeOf(told);
  // CSS draws the text from an attribute, so that a search of the page matches only the log's copy.
  return (
    <button
      key={news.seq}
      type="button"
      class="map-card news"
      aria-label={`Just now: ${told.map(({ text }) => text).join(". ")}`}
      disabled={isPanelVisible("Log")}
      onClick={() => showPanel("Log")}
    >
      {rolls.slice(0, ROLLS_SHOWN).map((roll, place) => (
        <span
          key={place}
          class={`news-roll tone-${TONES[roll.outcome?.replace("critical ", "") ?? ""] ?? "plain"}${isCritical(roll) ? " critical" : ""}`}
          title={roll.text}
          data-text={roll.total}
        />
      ))}
      <span class="grow">
        <span class="headline" data-text={headline} />
        <span class="hint" data-text={[outcome, ...after].filter(Boolean).join(" · ")} />
      </span>
    </button>
  );
}
