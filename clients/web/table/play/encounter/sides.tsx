import { PickOne, TextField, view } from "../../kit/index.ts";
import { type Character, inPlay } from "../characters/lookup.ts";
import { openForm } from "../form.tsx";
import { hasCharacters, PickCharacters } from "../pickers.tsx";

export const changeSide = (who: Character): void => changeSides([who]);

export function changeSides(some: readonly Character[]): void {
  const characters = some.map(({ id }) => id);
  const sides = [...new Set(["party", "foes", ...inPlay().map(({ side }) => side)])];
  const { encounter, prepared = {} } = view.value;
  const lists = [encounter?.order ?? [], ...Object.values(prepared).map(({ characters }) => characters)];
  const fellows = [...characters, ...(lists.find((ids) => characters.some((id) => ids.includes(id))) ?? [])];
  openForm({
    title: "Change sides",
    submit: "Change",
    command: "character.side",
    start: { characters, side: some[0]?.side ?? "foes" },
    Fields: ({ args, change }) => (
      <>
        <PickOne label="Side" options={sides} value={args.side} onChange={(side) => change({ side })} />
        <TextField
          label="Its name"
          hint="Type another to make a new side."
          value={args.side}
          onChange={(side) => change({ side })}
        />
        <PickCharacters
          label="Who"
          among={inPlay().filter(({ id }) => fellows.includes(id))}
          value={args.characters}
          onChange={(characters) => change({ characters })}
        />
      </>
    ),
    ready: (args) => hasCharacters(args) && args.side.trim(),
  });
}
