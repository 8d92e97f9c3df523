// "This was true since…": moves an entry to an earlier point of the story, or inserts a new one there.
import { useState } from "preact/hooks";
import {
  type ArgsOf,
  type CommandName,
  type Edit,
  type LoggedCommit,
  openDialog,
  PickOne,
  Refusal,
  useFetched,
} from "../kit/index.ts";
import { summarize } from "../log/event-groups.ts";
import type { Row } from "../log/rows.ts";
import { ChangeDialog } from "./change-dialog.tsx";
import { PickEntry } from "./pick-entry.tsx";
import { fetchPoints, type StoryPoint } from "./story-points.ts";

interface Props {
  title: string;
  what: string;
  entry?: LoggedCommit;
  character?: string;
  edit(before: number): Edit;
  onClose(): void;
}

function SinceDialog({ title, what, entry, character, edit, onClose }: Props) {
  const found = useFetched(() => fetchPoints(entry, character));
  const points = found.result ?? [];
  const [chosen, choose] = useState<StoryPoint["kind"] | "other">();
  const [other, setOther] = useState<number>();
  const kind = chosen ?? (points.find((each) => each.kind === "fight") ?? points[0])?.kind ?? "other";
  const before = kind === "other" ? other : points.find((each) => each.kind === kind)?.before.seq;
  return (
    <ChangeDialog
      title={title}
      verb="Revise"
      command="revise"
      args={before ? { edits: [edit(before)] } : undefined}
      form
      onClose={onClose}
    >
      <blockquote class="quoted">{what}</blockquote>
      <Refusal of={found} />
      {found.loading ? (
        <p class="muted">Looking back…</p>
      ) : (
        <>
          <PickOne
            label="Since"
            options={[...points.map(({ kind, label }) => [kind, label] as const), ["other", "Another entry"]]}
            value={kind}
            onChange={choose}
          />
          {kind === "other" && <PickEntry earlierThan={entry} value={other} onChange={setOther} />}
        </>
      )}
    </ChangeDialog>
  );
}

export function openSince(entry: Row): void {
  const { character, characters } = (entry.deed ?? entry.command)?.args ?? {};
  const about = Array.isArray(characters) ? characters[0] : character;
  openDialog((close) => (
    <SinceDialog
      title="This was true since…"
      what={summarize(entry.events, 2)}
      entry={entry}
      character={typeof about === "string" ? about : undefined}
      edit={(before) => ({ op: "move", seq: entry.seq, before })}
      onClose={close}
    />
  ));
}

/** For what was never entered at all. */
export function openInsertSince<N extends CommandName>(
  title: string,
  what: string,
  name: N,
  args: ArgsOf<N> & { character: string },
): void {
  openDialog((close) => (
    <SinceDialog
      title={title}
      what={what}
      character={args.character}
      edit={(before) => ({ op: "insert", before, name, args: { ...(args as object) } })}
      onClose={close}
    />
  ));
}
