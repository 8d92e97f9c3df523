import type { FalloutKit } from "../../kit/index.ts";
import { contentEntries } from "../../play/content.ts";
import type { StartingItem } from "../../play/screens.ts";

const STARTING_MAGAZINES = 2;

const fires = ({ weapon }: FalloutKit, { ammunition }: FalloutKit): boolean =>
  weapon?.calibers?.some((caliber) => caliber.toLowerCase() === ammunition?.caliber.toLowerCase()) ?? false;

/** Ammunition is counted in magazines: those of a gun already chosen, or else of any gun that fires it. */
export function startingItem(name: string, beside: readonly string[]): StartingItem {
  const catalogue = contentEntries<FalloutKit>("items");
  const kit = catalogue.find((each) => each.name === name);
  if (kit?.weapon) {
    return { place: "hand", needs: catalogue.filter((each) => fires(kit, each)).map((each) => each.name) };
  }
  if (kit?.armor) return { place: "body" };
  if (!kit?.ammunition) return {};
  const guns = catalogue.filter((each) => fires(each, kit));
  const gun = guns.find((each) => beside.includes(each.name)) ?? guns[0];
  return { count: STARTING_MAGAZINES * (gun?.weapon?.magazine || 1) };
}
