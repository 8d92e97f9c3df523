// What Higher Power adds to a check: helpers and Heroism.
import { type CheckCallArgs, type HigherPowerCheckArgs, isGm, PickMany, Stepper } from "../../kit/index.ts";
import {
  asChoices,
  characterById,
  charactersById,
  idsOf,
  isHelpless,
  mayPlay,
  others,
} from "../../play/characters/lookup.ts";
import { type FieldsProps, More } from "../../play/form.tsx";
import { ableToAct } from "../../play/pickers.tsx";
import { actionsOf } from "./attributes.ts";
import { SpendHeroism } from "./heroism.tsx";

export function CallTerms({ args, change }: FieldsProps<CheckCallArgs>) {
  if (args.audience === "secret") return null;
  return (
    <Stepper
      label="Helpers allowed"
      min={0}
      value={args.aid_limit ?? 0}
      onChange={(aid_limit) => change({ aid_limit })}
    />
  );
}

function Helpers({ args, change }: FieldsProps<HigherPowerCheckArgs>) {
  const who = characterById(args.character);
  const offered = actionsOf(who)?.helpers ?? [];
  const limit = who?.calls.find(({ id }) => id === args.call)?.aid_limit;
  const counted = args.call
    ? idsOf(ableToAct(charactersById(offered))).slice(0, limit)
    : actionsOf(who)?.volunteers;
  const chosen = args.aid ?? counted ?? [];
  const able = others(args.character).filter(
    (each) => chosen.includes(each.id) || ((offered.includes(each.id) || mayPlay(each)) && !isHelpless(each)),
  );
  if (able.length === 0 || limit === 0) return null;
  const picker = (
    <PickMany
      label="Helpers"
      hint="The first that you pick gives the most."
      options={asChoices(able)}
      value={chosen}
      onChange={(aid) => change({ aid: [...aid] })}
    />
  );
  // A GM may pick anyone at all, which is a long list.
  return isGm.value && offered.length === 0 ? <More label="With help">{picker}</More> : picker;
}

export function CheckTerms(form: FieldsProps<HigherPowerCheckArgs>) {
  return (
    <>
      <SpendHeroism {...form} />
      <Helpers {...form} />
    </>
  );
}
