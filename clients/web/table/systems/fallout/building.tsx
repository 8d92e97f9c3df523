import { useLayoutEffect, useState } from "preact/hooks";
import {
  Checkbox,
  CommandDialog,
  type FalloutBuildArgs,
  type FalloutPlan,
  isGm,
  oneNamed,
  openDialog,
  Stepper,
  TextField,
} from "../../kit/index.ts";
import { type Character, type CharacterProps, characterById } from "../../play/characters/lookup.ts";
import { Forecast } from "../../play/checks/forecast.tsx";
import { contentEntries, contentNames } from "../../play/content.ts";
import { type FieldsProps, merged } from "../../play/form.tsx";
import { Modifier, Switches } from "../../play/pickers.tsx";
import { actionsOf } from "./stats.ts";

const planFor = (item: string) => oneNamed(item, contentEntries<FalloutPlan>("plans"), ({ name }) => name);

/** What they failed to build, and may not try again yet. */
export function BuildWaits({ who }: Partial<CharacterProps>) {
  const waits = Object.entries(actionsOf(who)?.build_locks ?? {});
  if (waits.length === 0) return null;
  return (
    <p class="hint">
      Cannot try to build {waits.map(([sort, until]) => `${sort} until ${until}`).join(", or ")}.
    </p>
  );
}

function Terms({ args, change, plan }: FieldsProps<FalloutBuildArgs> & { plan?: FalloutPlan }) {
  return (
    <>
      <div class="columns">
        <Stepper
          label="Penalty"
          min={0}
          step={5}
          value={args.penalty ?? plan?.penalty ?? 0}
          onChange={(penalty) => change({ penalty })}
        />
        <Stepper
          label="How many"
          min={1}
          value={args.batch ?? plan?.batch ?? 1}
          onChange={(batch) => change({ batch })}
        />
      </div>
      {Object.keys(plan?.materials ?? {}).length > 0 && (
        <Checkbox
          label="Needs no materials this time"
          value={Boolean(args.materials)}
          onChange={(free) => change({ materials: free ? {} : undefined })}
        />
      )}
    </>
  );
}

export function BuildFields(form: FieldsProps<FalloutBuildArgs>) {
  const { args, change } = form;
  const plan = planFor(args.item);
  const materials = Object.entries(plan?.materials ?? {}).map(([name, count]) => `${count} × ${name}`);
  const unplanned = args.item.trim() && "There is no plan for it, so the GM sets the penalty.";
  // To build an item that has no plan, the GM must send a penalty.
  const lacksPenalty = isGm.value && !plan && args.penalty == null;
  useLayoutEffect(() => {
    if (lacksPenalty) change({ penalty: 0 });
  }, [lacksPenalty]);
  const name = (item: string) => change(planFor(item) ? { item, penalty: undefined } : { item });
  return (
    <>
      <TextField
        label="What"
        hint={plan ? `Makes ${plan.batch ?? 1}, from ${materials.join(", ") || "nothing much"}.` : unplanned}
        placeholder="A plan, or anything at all"
        suggestions={[...new Set([...contentNames("plans"), ...contentNames("items")])]}
        value={args.item}
        onChange={name}
      />
      <BuildWaits who={characterById(args.character)} />
      {isGm.value && <Terms {...form} plan={plan} />}
      <Modifier {...form} />
      <Switches {...form} />
    </>
  );
}

function BuildDialog({ who, onClose }: CharacterProps & { onClose(): void }) {
  const [args, setArgs] = useState<FalloutBuildArgs>({ character: who.id, item: "" });
  const named = Boolean(args.item.trim());
  const asks = named && !isGm.value && !planFor(args.item);
  return (
    <CommandDialog
      title={`${who.name} builds`}
      submit={asks ? "Ask the GM" : "Build"}
      command={asks ? "build.request" : "build"}
      args={args}
      disabled={!named}
      rolls={!asks}
      onClose={onClose}
    >
      <BuildFields args={args} change={(changes) => setArgs((before) => merged(before, changes))} />
      {named && !asks && <Forecast command="build" args={args} />}
    </CommandDialog>
  );
}

export function build(who: Character): void {
  openDialog((close) => <BuildDialog who={who} onClose={close} />);
}
