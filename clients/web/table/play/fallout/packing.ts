import type { FalloutKit } from "../../kit/index.ts";
import { shelf } from "../cast.ts";
import type { Packing } from "../screens.ts";

const STARTING_MAGAZINES = 2;

const fires = ({ weapon }: FalloutKit, { ammunition }: FalloutKit): boolean =>
  weapon?.calibers?.some((caliber) => caliber.toLowerCase() === ammunition?.caliber.toLowerCase()) ?? false;

/** Ammunition comes by the magazine: that of a gun already chosen, or else of any that fires it. */
export function packing(name: string, beside: readonly string[]): Packing {
  const catalogue = shelf<FalloutKit>("items");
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
