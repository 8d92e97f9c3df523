import { useRef, useState } from "preact/hooks";
import {
  Button,
  canAct,
  Dialog,
  Notice,
  type PageRead,
  Refusal,
  runQuery,
  Tabs,
  TextField,
  useAction,
  useDraft,
} from "../kit/index.ts";
import { PictureButton } from "../pictures/index.ts";
import { Markdown } from "./markdown.tsx";
import { merged, type Written } from "./merging.ts";
import { readersOf, useJournal } from "./pages.ts";

interface Draft extends Written {
  /** The page as it was when this draft began, or last took in someone else's changes. */
  base: Written & { version?: number };
  clashed?: boolean;
}

export interface EditorProps {
  /** The page as it now is. Without one, this writes a new page. */
  page?: PageRead;
  /** The page has been withdrawn under the editor. */
  gone?: boolean;
  notesOf?: { encounter: string; name: string };
  onSaved(page: string): void;
  onClose(): void;
}

export function Editor({ page, gone, notesOf, onSaved, onClose }: EditorProps) {
  const name = `page.${page?.page ?? `new.${notesOf?.encounter ?? ""}`}`;
  const now: Written = {
    title: page?.title ?? notesOf?.name ?? "",
    folder: page?.folder ?? (notesOf ? "Encounters" : ""),
    text: page?.text ?? "",
  };
  const base = { ...now, version: page?.version };
  const [draft, setDraft] = useDraft<Draft>(name, { ...now, base });
  const change = (changes: Partial<Draft>) => setDraft((was) => ({ ...was, ...changes }));
  const [tab, setTab] = useState<"Write" | "Preview">("Write");
  const pages = useJournal(() => runQuery("page.list", {})).result?.pages ?? [];
  const writing = useRef<HTMLDivElement>(null);

  const { title, folder, text } = draft;
  const place = page && !gone ? { page: page.page, version: draft.base.version } : {};
  const args = { title, folder, text, ...place, ...(notesOf && !page && { encounter: notesOf.encounter }) };
  const action = useAction(args);
  const overtaken = !gone && !action.busy && draft.base.version !== page?.version;
  const off = overtaken || !title.trim() || !canAct.value;
  const save = () =>
    off || action.run("page.write", args, { draft: name, done: (saved) => onSaved(saved.page) });
  const addPicture = ({ picture }: { picture: string }) =>
    setDraft((was) => {
      const at = writing.current?.querySelector("textarea")?.selectionEnd ?? was.text.length;
      const parts = [was.text.slice(0, at), `![A picture](picture:${picture})\n`, was.text.slice(at)];
      return { ...was, text: parts.filter(Boolean).join("\n") };
    });

  const footer = (
    <>
      <Refusal of={action} />
      {overtaken && (
        <Notice icon="alert">
          <p role="alert">Someone has changed this page since you began.</p>
          <Button small onClick={() => change({ ...merged(draft, draft.base, now), base })}>
            Bring in their changes
          </Button>
        </Notice>
      )}
      <Button onClick={onClose}>Finish later</Button>
      <Button submit kind="primary" disabled={off} busy={action.busy}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      title={page ? "Edit the page" : "A new page"}
      {...{ onClose, footer }}
      draft={name}
      onSubmit={save}
    >
      {gone && <Notice icon="alert">This page has been withdrawn. Saving makes a new one.</Notice>}
      {draft.clashed && text.includes("<<<<<<<") && (
        <Notice icon="edit">
          You both changed some lines. Both wordings are there, marked Yours and Theirs.
        </Notice>
      )}
      <div class="columns">
        <TextField label="Title" required value={title} onChange={(title) => change({ title })} />
        <TextField
          label="Folder"
          placeholder="None"
          suggestions={[...new Set(pages.map((each) => each.folder))].filter(Boolean)}
          value={folder}
          onChange={(folder) => change({ folder })}
        />
      </div>
      <Tabs label="Editor" tabs={["Write", "Preview"]} value={tab} onChange={setTab} />
      <div ref={writing} hidden={tab !== "Write"}>
        <TextField
          bare
          label="Text"
          rows={12}
          hint="Markdown: # Heading, **bold**, *italic*, - lists, > read aloud, and tables."
          value={text}
          onChange={(text) => change({ text })}
        />
      </div>
      {tab === "Preview" && <Markdown text={text} />}
      <div class="row">
        <PictureButton label="Add a picture" onPicture={addPicture} />
        <p class="hint grow">
          {!page || gone || page.shared?.length === 0
            ? "Only its author and the GMs can read it, until it is shared."
            : `What you save is shown at once to: ${readersOf(page)}.`}
        </p>
      </div>
    </Dialog>
  );
}
