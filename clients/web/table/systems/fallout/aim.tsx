import { useId } from "preact/hooks";
import { type FalloutAttackArgs, useQuery } from "../../kit/index.ts";
import { characterById } from "../../play/characters/lookup.ts";
import type { FieldsProps } from "../../play/form.tsx";
import { actionsOf, capitalized } from "./stats.ts";

/** Every place to aim for, with its chance and its cost. */
export function Aim({ args, change }: FieldsProps<FalloutAttackArgs>) {
  const { aim, caught: _caught, splashed: _splashed, spared: _spared, ...intent } = args;
  const group = useId();
  const odds = useQuery("attack.odds", args.target ? intent : undefined).result?.aims ?? [];
  // A refusal that applies to every aim, such as an empty gun, does not mark any one aim as barred.
  const fewest = Math.min(...odds.map(({ refusals }) => refusals.length));
  return (
    <fieldset class="field">
      <legend>Aim</legend>
      <div class="aims">
        {[undefined, ...(actionsOf(characterById(args.character))?.aims ?? [])].map((place) => {
          const line = odds.find((each) => (each.aim ?? undefined) === place);
          const barred = line && line.refusals.length > fewest;
          return (
            <label
              key={place ?? ""}
              class={`chip${barred ? " barred" : ""}`}
              title={line?.refusals.join(". ")}
            >
              <input
                type="radio"
                name={group}
                checked={(aim ?? undefined) === place}
                onChange={() => change({ aim: place })}
              />
              {capitalized(place ?? "unaimed")}{" "}
              <strong>{line ? `${Math.max(0, line.chance ?? line.total)}%` : "–"}</strong>{" "}
              <small>{barred ? "cannot" : line && `${line.action_points} AP`}</small>
            </label>
          );
        })}
      </div>
    </fieldset>
  );
}
