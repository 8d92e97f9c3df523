// What a rule system gives the fight screen. Without it, its characters can be seen and placed, but not played there.
import type { ArgsOf, CommandName } from "../kit/index.ts";
import type { Cell } from "../map/geometry.ts";
import type { Character } from "./characters/lookup.ts";

/** A command, with the words of the button that sends it. */
export type Order = { [N in CommandName]: { label: string; command: N; args: ArgsOf<N> } }[CommandName];

/** A weapon, and a way to use it. */
export interface AttackOption {
  label: string;
  /** A word or two on its state, such as the rounds in it. */
  state?: string;
  /** The arguments of `attack`, other than who attacks and what. */
  args: Record<string, unknown>;
  /** It can be aimed `at` a cell, so once it is chosen a tap on the ground does not move. */
  atCells?: boolean;
  /** A query that takes the attack's arguments and answers with `Odds`, if its preview has no chance. */
  odds?: string;
  /** What has to be done before it can be used, such as reloading. */
  first?: Order;
}

/** Something that waits for the GM to say where it is, such as a grenade that missed. */
export interface Placement {
  id: string;
  title: string;
  near: Cell;
  place(at: Cell): Order;
  /** Settles it with no cell. */
  waive: Order;
}

export interface MapScreens {
  /** The first is used until another is chosen. */
  attacks(who: Character): AttackOption[];
  /** Opens the full form, starting from these arguments. */
  openAttack(who: Character, args: ArgsOf<"attack">): void;
  pickUp?(character: string, thing: string): Order;
  placements?(): Placement[];
}
