import type { Odds } from "../../kit/index.ts";

/** Rounding never makes the unlikely impossible, or the likely certain. */
export function percent(perMille: number): string {
  if (perMille > 0 && perMille < 5) return "<1%";
  return perMille >= 995 && perMille < 1000 ? ">99%" : `${Math.round(perMille / 10)}%`;
}

/** Undefined where the odds hang on numbers that this seat may not know. */
export function successChance({ outcomes }: Odds): string | undefined {
  const share = (some: Odds["outcomes"]) => some.reduce((total, { per_mille }) => total + per_mille, 0);
  if (outcomes.length === 0) return undefined;
  // Each share is rounded, so a certain success may not add up to the whole.
  const certain = share(outcomes) > 995 && share(outcomes.filter(({ success }) => !success)) === 0;
  return percent(certain ? 1000 : share(outcomes.filter(({ success }) => success)));
}
