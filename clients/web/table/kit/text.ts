export const pluralize = (count: number, thing: string): string =>
  `${count} ${thing}${count === 1 ? "" : /(s|x|ch|sh)$/.test(thing) ? "es" : "s"}`;

/** For a unit that the game names in the plural, such as "yards", or by letters, such as "AP". */
export function inUnits(count: number, units: string): string {
  if (count !== 1) return `${count} ${units}`;
  return `1 ${units === "feet" ? "foot" : units.replace(/(ss|x|ch|sh)es$|([^s])s$/, "$1$2")}`;
}

/** A field's name as a label: "max_health" gives "Max health". */
export const humanize = (key: string): string =>
  key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
