// Turns that play themselves: the proposal, each character's tactic, and amending what was played.
import {
  type ArgsOf,
  act,
  CommandButton,
  canAct,
  isGm,
  Menu,
  PickOne,
  Select,
  Stepper,
  useQuery,
  view,
} from "../../kit/index.ts";
import { type Character, type CharacterProps, charactersById, inPlay, nameOf } from "../characters/lookup.ts";
import { type FieldsProps, openForm } from "../form.tsx";
import { hasCharacters, PickCharacters } from "../pickers.tsx";
import { isDecided } from "./decided.tsx";

type Tactic = ArgsOf<"character.tactic">["tactic"];

const TACTICS: readonly (readonly [Tactic, string])[] = [
  ["nearest", "Nearest foe"],
  ["weakest", "Weakest foe"],
  ["hold", "Hold position"],
  ["wait", "Keep out of it"],
];

/** `among` are those who may be picked besides. */
export function setTactics(who: Character | undefined, among: readonly string[], done?: () => void): void {
  const fellows = charactersById(among);
  const npcs = fellows.filter(({ owner }) => !owner).map(({ id }) => id);
  openForm({
    title: "Tactics",
    submit: "Set",
    command: "character.tactic",
    start: { characters: who ? [who.id] : npcs, tactic: who?.tactic ?? "nearest" },
    Fields: ({ args, change }) => (
      <>
        <PickOne
          label="Tactic"
          hint="The weakest is whoever looks worst hurt. To hold position is to attack without moving."
          options={TACTICS}
          value={args.tactic}
          onChange={(tactic) => change({ tactic })}
        />
        <PickCharacters
          label="Who"
          among={fellows}
          value={args.characters}
          onChange={(characters) => change({ characters })}
        />
      </>
    ),
    ready: hasCharacters,
    done,
  });
}

/** On an NPC's turn, tells the GM what they would do. One tap plays it. */
export function ProposedTurn({ who, brief }: CharacterProps & { brief?: boolean }) {
  const offered = isGm.value && canAct.value && !who.owner && !who.borrower && !isDecided();
  const { result, error } = useQuery("turn.propose", offered ? {} : undefined);
  if (!offered) return null;
  const character = who.id;
  const own = who.tactic ?? "nearest";
  const items = [
    ...TACTICS.map(([tactic, label]) => ({
      label,
      icon: tactic === own ? ("check" as const) : undefined,
      onSelect: () => tactic === own || act("character.tactic", { characters: [character], tactic }),
    })),
    { label: "For several…", onSelect: () => setTactics(who, view.value.encounter?.order ?? []) },
  ];
  return (
    <div class="proposed-turn">
      <p role="status" aria-label="Proposed turn">
        {result?.character === character ? result.words : (error?.message ?? "…")}
      </p>
      <Menu icon="target" label={`Tactic of ${who.name}`} items={items} />
      <CommandButton
        label="Play all until a player's turn"
        command="turn.play"
        args={{ character, all_npcs: true }}
      >
        {brief ? "All" : "Until a player's turn"}
      </CommandButton>
      <CommandButton
        kind="primary"
        icon={brief ? undefined : "play"}
        label="Play this turn"
        command="turn.play"
        args={{ character }}
      >
        Play
      </CommandButton>
    </div>
  );
}

/** Each attack's target and modifier can be changed, or all the turns chosen again by another tactic. */
export function PlayedTurnFields({ args, change }: FieldsProps<ArgsOf<"turn.play">>) {
  const turns = args.turns ?? [];
  const targets = inPlay().map(({ id, name }) => [id, name] as const);
  const edit = (edited: unknown, changes: object) =>
    change({
      turns: turns.map((turn) => ({
        ...turn,
        actions: turn.actions?.map((each) =>
          each === edited ? { ...each, args: { ...each.args, ...changes } } : each,
        ),
      })),
    });
  const attacks = turns.flatMap(({ character, actions = [] }) =>
    actions
      .filter(({ name }) => name === "attack")
      .map((action, place) => ({ action, label: `${nameOf(character)}'s attack ${place + 1}` })),
  );
  return (
    <>
      <Select
        label="Tactic"
        options={[["", turns.length > 0 ? "As it was played" : "Their own"], ...TACTICS]}
        value={args.tactic ?? ""}
        onChange={(tactic) => change({ tactic: tactic || undefined })}
      />
      {!args.tactic &&
        attacks.map(({ action, label }) => (
          <div key={label} class="columns">
            <Select
              label={`${label} at`}
              options={targets}
              value={String(action.args?.target)}
              onChange={(target) => edit(action, { target })}
            />
            <Stepper
              label="Modifier"
              value={Number(action.args?.modifier ?? 0)}
              onChange={(modifier) => edit(action, { modifier })}
            />
          </div>
        ))}
    </>
  );
}
