import { useState } from "preact/hooks";
import { CommandDialog, liveView, openDialog, TextField } from "../kit/index.ts";

export const openRename = (): void => openDialog((close) => <RenameTable onClose={close} />);

function RenameTable({ onClose }: { onClose(): void }) {
  const [name, setName] = useState(liveView.value.table.name);
  return (
    <CommandDialog
      title="Rename the table"
      submit="Rename"
      command="table.rename"
      args={{ name: name.trim() }}
      onClose={onClose}
    >
      <TextField
        label="Name of the campaign"
        hint="Every link keeps working."
        required
        value={name}
        onChange={setName}
      />
    </CommandDialog>
  );
}
