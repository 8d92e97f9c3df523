// A character's menu: rename, lend, hand over, hide, download, retire.
import { useState } from "preact/hooks";
import { openHowMade } from "../../history/how-made.tsx";
import {
  act,
  Button,
  Dialog,
  isGm,
  openDialog,
  PickOne,
  Refusal,
  saveFile,
  seat,
  TextField,
  useQuery,
} from "../../kit/index.ts";
import { callCheck } from "../checks/calls.tsx";
import { openForm } from "../form.tsx";
import { type MenuItems, screens } from "../screens.ts";
import { addCondition } from "./conditions.tsx";
import { damage, heal } from "./damage-heal-xp.tsx";
import { type Character, type CharacterProps, playingSeats } from "./lookup.ts";

function rename({ id, name }: Character): void {
  openForm({
    title: `Rename ${name}`,
    submit: "Rename",
    command: "character.rename",
    start: { character: id, name },
    Fields: ({ args, change }) => (
      <TextField label="Name" required value={args.name} onChange={(name) => change({ name })} />
    ),
  });
}

function lend({ id, name, owner }: Character): void {
  openForm({
    title: `Lend ${name}`,
    submit: "Lend",
    command: "character.lend",
    start: { character: id, to: "" },
    ready: (args) => args.to,
    Fields: ({ args, change }) => (
      <PickOne
        label="To"
        hint="They see the sheet and play the character too, until the loan ends."
        options={playingSeats().filter(([each]) => each !== owner)}
        value={args.to}
        onChange={(to) => change({ to })}
      />
    ),
  });
}

export function PickOwner({ value, onChange }: { value?: string | null; onChange(owner?: string): void }) {
  return (
    <PickOne
      label="Played by"
      options={[...playingSeats(), ["", "The GM, as an NPC"]]}
      value={value ?? ""}
      onChange={(owner) => onChange(owner || undefined)}
    />
  );
}

function assign({ id, name, owner }: Character): void {
  openForm({
    title: `Hand over ${name}`,
    submit: "Hand over",
    command: "character.assign",
    start: { character: id, owner },
    Fields: ({ args, change }) => <PickOwner value={args.owner} onChange={(owner) => change({ owner })} />,
  });
}

function Download({ who, onClose }: CharacterProps & { onClose(): void }) {
  const [format, setFormat] = useState<"toml" | "yaml" | "json">("toml");
  const file = useQuery("character.file", { character: who.id, format });
  const save = () => {
    saveFile(`${who.name}.${format}`, file.result?.text ?? "");
    onClose();
  };
  const footer = (
    <Button kind="primary" icon="download" disabled={file.loading || !file.result} onClick={save}>
      Download
    </Button>
  );
  return (
    <Dialog title={`Download ${who.name}`} onClose={onClose} footer={footer}>
      <PickOne
        label="Format"
        hint="A character file, which can be brought to any table. Conditions are left out."
        options={(["toml", "yaml", "json"] as const).map((each) => [each, each.toUpperCase()] as const)}
        value={format}
        onChange={setFormat}
      />
      <Refusal of={file} />
    </Dialog>
  );
}

/** The GM's items that are also in the turn order's menu: damage, heal, add a condition, hide or reveal. */
export function gmMenu(who: Character): MenuItems {
  const character = who.id;
  return [
    { label: "Damage…", icon: "minus", onSelect: () => damage(who) },
    { label: "Heal…", icon: "heart", onSelect: () => heal(who) },
    { label: "Add a condition…", icon: "plus", onSelect: () => addCondition(who) },
    who.hidden
      ? { label: "Reveal", icon: "eye", onSelect: () => act("character.reveal", { character }) }
      : {
          label: "Hide from the players",
          icon: "hidden",
          onSelect: () => act("character.hide", { character }),
        },
  ];
}

export function characterMenu(who: Character): MenuItems {
  const character = who.id;
  const gm = isGm.value;
  const download = {
    label: "Download as a file…",
    icon: "download" as const,
    onSelect: () => openDialog((close) => <Download who={who} onClose={close} />),
  };
  if (who.retired) {
    return [
      gm && {
        label: "Bring back",
        icon: "undo",
        onSelect: () => act("character.retire", { character, retired: false }),
      },
      download,
    ];
  }
  return [
    ...(gm ? gmMenu(who) : []),
    gm && { label: "Call a check…", icon: "dice", onSelect: () => callCheck([character]) },
    ...screens().characterMenu(who),
    { label: "Rename…", icon: "edit", onSelect: () => rename(who) },
    gm &&
      screens().builderSteps && {
        label: "Edit how they were made…",
        icon: "history",
        onSelect: () => openHowMade(character, who.name),
      },
    who.borrower
      ? { label: "End the loan", icon: "people", onSelect: () => act("character.lend", { character }) }
      : (gm || who.owner === seat.value) && { label: "Lend…", icon: "people", onSelect: () => lend(who) },
    gm && { label: "Hand over…", icon: "person", onSelect: () => assign(who) },
    download,
    gm && {
      label: "Retire",
      icon: "trash",
      danger: true,
      onSelect: () => act("character.retire", { character }),
    },
  ];
}
