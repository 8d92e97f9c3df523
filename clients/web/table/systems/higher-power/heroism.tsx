import { Checkbox, CommandButton, head, type LoggedCommit, TextField, usePreview } from "../../kit/index.ts";
import { happensAt } from "../../log/story.ts";
import { AwardFields } from "../../play/characters/damage-heal-xp.tsx";
import { type Character, characterById, idsOf, mayPlay, party } from "../../play/characters/lookup.ts";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { hasCharacters } from "../../play/pickers.tsx";
import { sheetOf } from "./attributes.ts";

/** Only this many of the newest entries ask the server whether their roll can still be saved. */
const RECENT = 20;

const pointsOf = (who?: Character): number => (who?.sheet ? sheetOf(who).heroism : 0);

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

function SpendAfterRollButton({ seq }: { seq: number }) {
  if (!usePreview("heroism.spend", { seq }).result) return null;
  return (
    <CommandButton small icon="star" command="heroism.spend" args={{ seq }}>
      Spend a Heroism Point
    </CommandButton>
  );
}

export function HeroismAfterRoll({ entry }: { entry: LoggedCommit }) {
  const roll = entry.events.find((event) => event.type === "RollMade");
  if (!roll?.outcome?.endsWith("failure") || happensAt(entry) <= head.value - RECENT) return null;
  const who = characterById(roll.character);
  return who?.owner && mayPlay(who) && pointsOf(who) > 0 ? <SpendAfterRollButton seq={entry.seq} /> : null;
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
