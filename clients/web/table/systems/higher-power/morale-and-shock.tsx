import { type HigherPowerMoraleChangeArgs, Stepper, TextField } from "../../kit/index.ts";
import { idsOf, party } from "../../play/characters/lookup.ts";
import { type FieldsProps, openForm } from "../../play/form.tsx";
import { CharactersField, hasCharacters } from "../../play/pickers.tsx";

export function MoraleFields({ args, change }: FieldsProps<HigherPowerMoraleChangeArgs>) {
  return (
    <>
      <Stepper label="By" hint="Under zero lowers it." value={args.by} onChange={(by) => change({ by })} />
      <TextField label="Why" required value={args.reason} onChange={(reason) => change({ reason })} />
      <CharactersField args={args} change={change} />
    </>
  );
}

export function changeMorale(characters = idsOf(party())): void {
  openForm({
    title: "Change Morale",
    submit: "Change",
    command: "morale.change",
    start: { characters, by: -1, reason: "" },
    Fields: MoraleFields,
    ready: hasCharacters,
  });
}

export function clearShock(): void {
  openForm({
    title: "Clear Shock",
    submit: "Clear",
    command: "shock.clear",
    start: { characters: idsOf(party()) },
    Fields: CharactersField,
    ready: hasCharacters,
  });
}
