// What waits for the GM's word: stray attacks, who is near a jinx, and hours of work. Only a GM's view has them.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import {
  Button,
  CommandButton,
  type FalloutBoard,
  type FalloutStrayLine,
  type FalloutStraySettleArgs,
  type FalloutSuggestion,
  Notice,
  showPanel,
  view,
} from "../../kit/index.ts";
import { CellField } from "../../play/cell-field.tsx";
import { nameOf, others } from "../../play/characters/lookup.ts";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { PickCharacter } from "../../play/pickers.tsx";
import { isPanelVisible } from "../../shell/layout.ts";

export function StrayFields({
  args,
  change,
  by = "",
}: FieldsProps<FalloutStraySettleArgs> & { by?: string }) {
  if (args.at) return <CellField value={args.at} onChange={(at) => change({ at })} />;
  return (
    <PickCharacter
      label="Victim"
      among={others(by)}
      value={args.victim ?? ""}
      onChange={(victim) => change({ victim })}
    />
  );
}

function settle(stray: string, by: string): void {
  openForm({
    title: "Whom did it hit?",
    submit: "Roll the damage",
    command: "stray.settle",
    start: { stray } as FalloutStraySettleArgs,
    Fields: (form) => <StrayFields {...form} by={by} />,
    ready: (args) => args.victim,
    rolls: true,
  });
}

function Stray({ stray, character, name, weapon, aimed_at }: FalloutStrayLine & { stray: string }) {
  // The map itself asks where a blast came down.
  if (aimed_at && isPanelVisible("Map")) return null;
  return (
    <Notice icon="target">
      <p>
        {name}'s {weapon} {aimed_at ? "came down" : "hit"}{" "}
        <strong>{aimed_at ? "somewhere else" : "something else"}</strong>
      </p>
      <CommandButton small command="stray.settle" args={{ stray }}>
        Nobody
      </CommandButton>
      <Button small kind="primary" onClick={() => (aimed_at ? showPanel("Map") : settle(stray, character))}>
        {aimed_at ? "Place it" : "Choose whom"}
      </Button>
    </Notice>
  );
}

const waved = signal<ReadonlySet<string>>(new Set());

/** A question that the GM waves away comes back only when it names other people. */
function Question({ text, children }: { text: string; children: ComponentChildren }) {
  if (waved.value.has(text)) return null;
  return (
    <Notice icon="alert">
      <p>{text}</p>
      <Button small onClick={() => (waved.value = new Set(waved.value).add(text))}>
        Leave it
      </Button>
      {children}
    </Notice>
  );
}

function Suggestion({ condition, near, far }: FalloutSuggestion) {
  return (
    <>
      {near.length > 0 && (
        <Question text={`${condition}? ${near.map(nameOf).join(", ")}`}>
          <CommandButton
            small
            kind="primary"
            command="condition.apply"
            args={{ characters: near, condition }}
          >
            Apply
          </CommandButton>
        </Question>
      )}
      {far.map((character) => (
        <Question key={character} text={`${condition} no longer? ${nameOf(character)}`}>
          <CommandButton small kind="primary" command="condition.remove" args={{ character, condition }}>
            Remove
          </CommandButton>
        </Question>
      ))}
    </>
  );
}

/** Several can work at once, so the longest job counts. */
function TimeWorked({ worked }: Pick<FalloutBoard, "worked">) {
  const minutes = Math.max(0, ...Object.values(worked));
  if (minutes === 0 || view.value.encounter) return null;
  const span = `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
  return (
    <Question text={`${Object.keys(worked).map(nameOf).join(", ")} worked for ${span}`}>
      <CommandButton small kind="primary" command="clock.advance" args={{ minutes }}>
        Move the clock on
      </CommandButton>
    </Question>
  );
}

export function Prompts() {
  const { strays = {}, suggestions = [], worked = {} } = (view.value.board as FalloutBoard | undefined) ?? {};
  return (
    <>
      {Object.entries(strays).map(([stray, line]) => (
        <Stray key={stray} stray={stray} {...line} />
      ))}
      <TimeWorked worked={worked} />
      {suggestions.map((each) => (
        <Suggestion key={each.condition} {...each} />
      ))}
    </>
  );
}
