// Reading people from a view: whose turn it is, and who has a name.
import { RollbookError } from "./errors.ts";
import { bestNamed } from "./names.ts";
import type { View } from "./protocol.ts";

export interface CurrentTurn {
  encounter: string;
  round: number;
  /** Null if it is nobody's turn, or that of someone hidden. */
  character: string | null;
}

export const turnIn = ({ encounter }: View): CurrentTurn | null =>
  encounter ? { encounter: encounter.id, round: encounter.round, character: encounter.acting } : null;

export function characterNamed(view: View, name: string): string {
  const everyone = Object.entries(view.characters);
  const whole = bestNamed(name, everyone, ([, who]) => who.name);
  const named =
    whole.length > 0 ? whole : bestNamed(name, everyone, ([, who]) => who.name.split(" ")[0] ?? "");
  const inPlay = named.filter(([, who]) => !who.retired);
  const [found, ...others] = inPlay.length > 0 ? inPlay : named;
  if (!found) throw new RollbookError({ code: "not_found", message: `There is no character called ${name}` });
  if (others.length === 0) return found[0];
  throw new RollbookError({
    code: "invalid",
    message: `${name} could be any of ${others.length + 1} characters`,
  });
}
