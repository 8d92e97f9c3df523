import { CommandButton, canAct, isGm, view } from "../../kit/index.ts";
import { type Character, charactersById } from "../characters/lookup.ts";

/** Someone who is stunned for a few turns will fight on. */
const isOut = ({ conditions }: Character) =>
  conditions.some(({ helpless, turns }) => helpless && turns === null);
const sidesOf = (some: readonly Character[]) => new Set(some.map(({ side }) => side)).size;

/** Whether the fight had several sides, and at most one is left standing. */
export function isDecided(): boolean {
  const everyone = charactersById(view.value.encounter?.order ?? []);
  return sidesOf(everyone) > 1 && sidesOf(everyone.filter((who) => !isOut(who))) <= 1;
}

/** Offers the GM the end of a fight that is decided. */
export function Decided() {
  if (!isGm.value || !canAct.value || !isDecided()) return null;
  return (
    <div class="proposed-turn">
      <p role="status">Nobody is left to fight.</p>
      <CommandButton kind="primary" command="encounter.end" args={{}}>
        End the fight
      </CommandButton>
    </div>
  );
}
