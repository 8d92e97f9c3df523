import OBR, { type GridScale, type Item } from "@owlbear-rodeo/sdk";

const METRES_IN: readonly [unit: RegExp, metres: number][] = [
  [/^(m|met(re|er)s?)$/, 1],
  [/^(ft|feet|foot|')$/, 0.3048],
  [/^(yds?|yards?)$/, 0.9144],
  [/^(km|kilomet(re|er)s?)$/, 1000],
  [/^(mi|miles?)$/, 1609.344],
];

export interface Distance {
  /** The distance as Owlbear Rodeo's ruler shows it. */
  text: string;
  metres: number;
}

/** A unit that is no length, such as "hex", counts as a metre. */
export async function measure(from: Item, to: Item, { parsed }: GridScale): Promise<Distance> {
  const cells = await OBR.scene.grid.getDistance(from.position, to.position);
  const length = cells * parsed.multiplier;
  const unit = parsed.unit.trim().toLowerCase().replace(/\.$/, "");
  const perUnit = METRES_IN.find(([spelling]) => spelling.test(unit))?.[1] ?? 1;
  // Neighbours on a five-foot grid are within arm's reach, although 1.52 m would round to two.
  const adjacent = cells < 1.5 && parsed.multiplier * perUnit <= 2;
  return {
    text: `${length.toFixed(parsed.digits)} ${parsed.unit.trim()}`.trim(),
    metres: adjacent ? 1 : Math.max(1, Math.round(length * perUnit)),
  };
}
