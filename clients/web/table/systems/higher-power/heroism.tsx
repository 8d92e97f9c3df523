import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import {
  Button,
  Checkbox,
  CommandButton,
  client,
  head,
  isGm,
  type LoggedCommit,
  Notice,
  type RollMadeEvent,
  runQuery,
  type ShownCommit,
  TextField,
  usePreview,
} from "../../kit/index.ts";
import { happensAt } from "../../log/story.ts";
import { AwardFields } from "../../play/characters/damage-heal-xp.tsx";
import { type Character, characterById, idsOf, mayPlay, party } from "../../play/characters/lookup.ts";
import { targetsIn } from "../../play/checks/forecast.tsx";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { hasCharacters } from "../../play/pickers.tsx";
import { isPanelVisible } from "../../shell/layout.ts";
import { sheetOf } from "./attributes.ts";

/** Only this many of the newest entries ask the server whether their roll can still be saved. */
const RECENT = 20;

export const pointsOf = (who?: Character): number => (who?.sheet ? sheetOf(who).heroism : 0);

export function SpendHeroism({
  args,
  change,
}: FieldsProps<{ character: string; heroism?: "before" | "after" | null }>) {
  const points = pointsOf(characterById(args.character));
  if (!points && !args.heroism) return null;
  return (
    <Checkbox
      label={`Spend a Heroism Point (${points} left)`}
      value={Boolean(args.heroism)}
      onChange={(spend) => change({ heroism: spend ? "before" : undefined })}
    />
  );
}

const firstRoll = ({ events }: ShownCommit) => events.find((event) => event.type === "RollMade");

/**
 * The entry's failed roll, if a point may still be spent on it and could be enough. Against an NPC a player has
 * only a subtotal, so it may yet fall short.
 */
function useRescuable(entry: ShownCommit): RollMadeEvent | undefined {
  const roll = firstRoll(entry);
  const { result } = usePreview("heroism.spend", { seq: entry.seq });
  const [raised] = targetsIn(result?.events ?? []);
  return roll && raised && roll.total <= raised.total ? roll : undefined;
}

/** Whether it is worth asking the server about this entry. */
function isRecentFailure(entry: ShownCommit): boolean {
  const roll = firstRoll(entry);
  if (!roll?.outcome?.endsWith("failure") || happensAt(entry) <= head.value - RECENT) return false;
  const who = characterById(roll.character);
  return Boolean(who?.owner && mayPlay(who) && pointsOf(who) > 0);
}

function RescueButton({ seq }: { seq: number }) {
  return (
    <CommandButton small icon="star" command="heroism.spend" args={{ seq }}>
      Spend a Heroism Point
    </CommandButton>
  );
}

function RescueInLog({ entry }: { entry: ShownCommit }) {
  return useRescuable(entry) ? <RescueButton seq={entry.seq} /> : null;
}

export function HeroismAfterRoll({ entry }: { entry: LoggedCommit }) {
  return isRecentFailure(entry) ? <RescueInLog entry={entry} /> : null;
}

const passedUp = signal<readonly number[]>([]);

function RescueNotice({ entry }: { entry: ShownCommit }) {
  const roll = useRescuable(entry);
  if (!roll) return null;
  const passUp = () => {
    passedUp.value = [...passedUp.value.slice(-RECENT), entry.seq];
  };
  return (
    <Notice icon="star">
      <p>
        {roll.name} failed <strong>{roll.about}</strong> with {roll.total}
      </p>
      <RescueButton seq={entry.seq} />
      <Button kind="quiet" small icon="close" label="Let it stand" onClick={passUp} />
    </Notice>
  );
}

function RescueNotices() {
  const [recent, setRecent] = useState<readonly ShownCommit[]>([]);
  useEffect(() => {
    const add = (commits: readonly ShownCommit[]) =>
      setRecent((had) => [...had, ...commits.filter(firstRoll)].sort((a, b) => a.seq - b.seq).slice(-RECENT));
    // If this fails, the log still offers the point.
    runQuery("log", { after: Math.max(0, head.value - RECENT), kinds: ["RollMade"] }).then(
      ({ commits }) => add(commits),
      () => {},
    );
    return client().on("commit", (commit) => add([commit]));
  }, []);
  const inStoryOrder = [...recent].sort((a, b) => happensAt(a) - happensAt(b));
  const lastOfEach = new Map(inStoryOrder.map((entry) => [firstRoll(entry)?.character, entry]));
  const open = [...lastOfEach.values()].filter(
    (each) => isRecentFailure(each) && !passedUp.value.includes(each.seq),
  );
  return (
    <>
      {open.map((entry) => (
        <RescueNotice key={entry.seq} entry={entry} />
      ))}
    </>
  );
}

/** The log offers the point under the roll. On a phone, the log is out of sight after a roll from the sheet. */
export function RescuePrompts() {
  return isGm.value || isPanelVisible("Log") ? null : <RescueNotices />;
}

export function feat({ id, name }: Character): void {
  openForm({
    title: `A heroic feat by ${name}`,
    submit: "Spend a Heroism Point",
    command: "heroism.feat",
    start: { character: id, feat: "" },
    Fields: ({ args, change }) => (
      <TextField
        label="What do they do?"
        hint="Something that would be impossible. The GM tells how it goes."
        value={args.feat}
        onChange={(feat) => change({ feat })}
      />
    ),
  });
}

export function awardHeroism(characters = idsOf(party())): void {
  openForm({
    title: "Award Heroism",
    submit: "Award",
    command: "heroism.award",
    start: { characters },
    Fields: AwardFields,
    ready: hasCharacters,
  });
}
