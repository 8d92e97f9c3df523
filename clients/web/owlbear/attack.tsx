import type { ComponentType } from "preact";
import { type FalloutAttackArgs, view } from "../table/kit/index.ts";
import type { Character } from "../table/play/characters/lookup.ts";
import { rememberTarget } from "../table/play/encounter/targets.tsx";
import { type FieldsProps, openForm } from "../table/play/form.tsx";
import { screens } from "../table/play/screens.ts";

type Metres = (character: string) => number | undefined;

/** The page's own dialog, with a distance that follows the target. A hex is a metre. */
function attackInFallout(who: Character, target: string, metresTo: Metres): void {
  const AttackFields = screens().amendForms.attack as ComponentType<FieldsProps<FalloutAttackArgs>>;
  openForm({
    title: `${who.name} attacks`,
    submit: "Attack",
    command: "attack",
    start: { character: who.id, target, distance: metresTo(target) } as FalloutAttackArgs,
    Fields: ({ args, change }) => (
      <AttackFields
        args={args}
        change={(changes) => {
          const typed = changes.distance !== undefined;
          const reset = "target" in changes || "distance" in changes;
          change(
            reset && !typed ? { ...changes, distance: metresTo(changes.target ?? args.target) } : changes,
          );
        }}
      />
    ),
    forecast: true,
    rolls: true,
    done: (_, args) => rememberTarget(who.id, args.target),
  });
}

/** Only Fallout's rules have range. */
export function attackFromMap(who: Character, target: string, metresTo: Metres): void {
  if (view.value.table.system === "fallout") attackInFallout(who, target, metresTo);
  else screens().attack(who, target);
}
