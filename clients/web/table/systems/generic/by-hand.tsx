// Changing a sheet by hand: its pools, texts, flags and choices, and what the GM gives.
import { Checkbox, type Grant, isGm, type SheetLine, Stepper, sameName, TextField } from "../../kit/index.ts";
import { type Character, characterById } from "../../play/characters/lookup.ts";
import type { FieldsProps } from "../../play/form.tsx";
import type { MenuItems } from "../../play/screens.ts";
import { PickAmong, pairs } from "./offer-form.tsx";
import { described, linesOf, offerMeant, openTermsForm, sheetOf, type Terms } from "./offers.ts";

function openByHand(title: string, submit: string, command: string, start: Terms, Fields: typeof LineFields) {
  openTermsForm({
    title,
    submit,
    command,
    start,
    Fields: (form) => <Fields {...form} command={command} />,
    ready: (args) => args.by !== 0,
  });
}

export function LineFields({ command, args, change }: FieldsProps<Terms> & { command: string }) {
  const lines = linesOf(characterById(args.character)).filter((each) => each.change?.command === command);
  const meant = offerMeant(
    lines.flatMap((each) => each.change ?? []),
    args,
  );
  const line = lines.find((each) => each.change === meant);
  const set = (to: string | boolean) => change({ to });
  if (!line || line.kind === "pool") {
    return (
      <>
        <PickAmong
          label="Pool"
          options={pairs(lines.map(({ name }) => name))}
          value={line?.name ?? ""}
          onChange={(name) => change({ ...lines.find((each) => each.name === name)?.change?.args })}
        />
        <Stepper
          label="Change by"
          hint="Below zero takes some away."
          value={args.by ?? 0}
          onChange={(by) => change({ by })}
        />
      </>
    );
  }
  const field = { label: line.name, hint: line.text };
  if (line.kind === "flag") return <Checkbox {...field} value={args.to === true} onChange={set} />;
  if (!line.options) return <TextField {...field} rows={3} value={String(args.to)} onChange={set} />;
  return <PickAmong {...field} options={pairs(line.options)} value={String(args.to)} onChange={set} />;
}

export function editLine(who: Character, { name, kind, change }: SheetLine): void {
  if (!change) return;
  const value = sheetOf(who).values[name] as string | boolean;
  const start = { character: who.id, ...change.args, ...(kind === "pool" ? { by: -1 } : { to: value }) };
  const title = kind === "pool" ? `Change a pool of ${who.name}'s` : `${who.name}: ${name}`;
  openByHand(title, kind === "pool" ? "Change" : "Save", change.command, start, LineFields);
}

/** Of several with one command, such as giving and taking away, the one that fixes the most arguments. */
const grantMeant = (command: string, args: Terms): Grant | undefined =>
  described()
    ?.grants.filter((grant) => grant.command === command)
    .filter((grant) => Object.entries(grant.args).every(([key, value]) => args[key] === value))
    .toSorted((a, b) => Object.keys(b.args).length - Object.keys(a.args).length)[0];

/** Only a feat that they have can be taken away, and only one that they lack can be given. */
function optionsFor(who: Character | undefined, grant: Grant): Grant["options"] {
  if (grant.argument !== "feat" || !who?.sheet) return grant.options;
  const has = (name: string) => sheetOf(who).feats.some((feat) => feat.name === name);
  return grant.options.filter(({ name }) => has(name) === Boolean(grant.args.remove));
}

export function GrantFields({ command, args, change }: FieldsProps<Terms> & { command: string }) {
  const grant = grantMeant(command, args);
  if (!grant) return <p class="muted">The game has none of these now.</p>;
  const options = optionsFor(characterById(args.character), grant);
  const chosen = options.find(({ name }) => sameName(name, String(args[grant.argument])));
  return (
    <PickAmong
      label="Which"
      hint={chosen?.text}
      options={pairs(options.map(({ name }) => name))}
      value={chosen?.name ?? ""}
      onChange={(name) => change({ [grant.argument]: name })}
    />
  );
}

export const startingGrant = (character: string, grant: Grant): Terms => ({
  character,
  ...grant.args,
  [grant.argument]: optionsFor(characterById(character), grant)[0]?.name ?? "",
});

export function characterMenu(who: Character): MenuItems {
  const pool = linesOf(who).find(({ kind, change }) => kind === "pool" && change);
  const grants = (isGm.value && described()?.grants) || [];
  return [
    pool && { label: "Change a pool…", icon: "edit", onSelect: () => editLine(who, pool) },
    ...grants
      .filter((grant) => optionsFor(who, grant).length > 0)
      .map((grant) => ({
        label: `${grant.name}…`,
        icon: grant.args.remove ? ("minus" as const) : ("plus" as const),
        onSelect: () =>
          openByHand(
            `${who.name}: ${grant.name}`,
            grant.name.split(" ")[0] ?? "",
            grant.command,
            startingGrant(who.id, grant),
            GrantFields,
          ),
      })),
  ];
}
