import { useState } from "preact/hooks";
import { CommandDialog, Dialog, type Forked, openDialog, TextField } from "../kit/index.ts";
import { seatLink } from "../session/credentials.ts";

export function BookmarkDialog({ seq, onClose }: { seq?: number; onClose(): void }) {
  const [name, setName] = useState("");
  return (
    <CommandDialog
      title={seq ? `Bookmark #${seq}` : "Bookmark this moment"}
      submit="Bookmark"
      command="bookmark.set"
      args={{ name: name.trim(), seq }}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint="Only GMs see it. You can rewind to it later."
        required
        value={name}
        onChange={setName}
      />
    </CommandDialog>
  );
}

export function ForkDialog({ at, onClose }: { at?: number; onClose(): void }) {
  const [name, setName] = useState("");
  const done = ({ token = "" }: Forked) =>
    openDialog((close) => (
      <Dialog title="The fork is ready" onClose={close}>
        <p>It has its own links and dice, so invite the players to it anew. The host's lobby lists it too.</p>
        <a class="button primary" href={seatLink(token)} target="_blank" rel="noreferrer">
          Open it in a new tab
        </a>
      </Dialog>
    ));
  return (
    <CommandDialog
      title={at ? `Fork the table at #${at}` : "Fork the table"}
      submit="Fork"
      command="fork"
      args={{ at, name: name.trim() || undefined }}
      done={done}
      onClose={onClose}
    >
      <p>A new table begins from this point, to try out a "what if". This game is untouched.</p>
      <TextField label="Name of the new table, if you like" value={name} onChange={setName} />
    </CommandDialog>
  );
}
