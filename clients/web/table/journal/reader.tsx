import { useRef, useState } from "preact/hooks";
import {
  Badge,
  Button,
  CommandDialog,
  canAct,
  Dialog,
  discardDraft,
  Menu,
  openDialog,
  type PageListed,
  type PageRead,
  Refusal,
  readDraft,
  runQuery,
  saveFile,
  seatName,
} from "../kit/index.ts";
import { Editor } from "./editor.tsx";
import { Markdown } from "./markdown.tsx";
import { mayEdit, readersOf, useJournal } from "./pages.ts";
import { ShareDialog } from "./sharing.tsx";

export function Readers({ page }: { page: PageListed }) {
  const secret = page.shared?.length === 0;
  return (
    <Badge tone={secret ? "secret" : "good"} icon={secret ? "lock" : "eye"}>
      {readersOf(page)}
    </Badge>
  );
}

function withdraw({ page, title }: PageListed, done: () => void): void {
  openDialog((close) => (
    <CommandDialog
      title={`Withdraw ${title}?`}
      submit="Withdraw for good"
      danger
      command="page.withdraw"
      args={{ page }}
      done={done}
      onClose={close}
    >
      <p>The page and all its drafts go from every screen and every later export. There is no way back.</p>
    </CommandDialog>
  ));
}

export function Reader({ page: first, onClose }: { page: string; onClose(): void }) {
  const [id, setId] = useState(first);
  const { result: page, error } = useJournal(() => runQuery("page.read", { page: id }), id);
  const [editing, setEditing] = useState(false);
  // The editor stays open if the page goes, so that what was typed is not lost with it.
  const last = useRef<PageRead>(undefined);
  last.current = page ?? last.current;
  if (editing) {
    const onSaved = (saved: string) => {
      setId(saved);
      setEditing(false);
    };
    const gone = error?.code === "not_found";
    return <Editor page={last.current} gone={gone} onSaved={onSaved} onClose={() => setEditing(false)} />;
  }
  const withdrawn = () => {
    discardDraft(`page.${id}`);
    onClose();
  };
  const footer = page && mayEdit(page) && (
    <>
      <Button icon="edit" disabled={!canAct.value} onClick={() => setEditing(true)}>
        {readDraft(`page.${id}`) ? "Go on editing" : "Edit"}
      </Button>
      <Button
        kind="primary"
        icon="eye"
        disabled={!canAct.value}
        onClick={() => openDialog((close) => <ShareDialog page={page} onClose={close} />)}
      >
        Share…
      </Button>
    </>
  );
  return (
    <Dialog wide title={page?.title ?? "Journal"} onClose={onClose} footer={footer}>
      {error?.code === "not_found" ? (
        <p class="muted">This page has been withdrawn, or is no longer shared with you.</p>
      ) : (
        <Refusal of={{ error }} />
      )}
      {page && (
        <>
          <div class="row">
            <Readers page={page} />
            <span class="hint grow">
              {[page.folder, `by ${seatName(page.author)}`].filter(Boolean).join(" · ")}
            </span>
            <Menu
              small
              label="Options for the page"
              items={[
                {
                  label: "Download its text",
                  icon: "download",
                  onSelect: () => saveFile(`${page.title}.md`, page.text),
                },
                mayEdit(page) && {
                  label: "Withdraw…",
                  icon: "trash",
                  danger: true,
                  disabled: !canAct.value,
                  onSelect: () => withdraw(page, withdrawn),
                },
              ]}
            />
          </div>
          <Markdown text={page.text} />
        </>
      )}
    </Dialog>
  );
}

/** The page that holds an encounter's notes, or the editor if there is none yet. */
export function EncounterNotes({
  onClose,
  ...notesOf
}: {
  encounter: string;
  name: string;
  onClose(): void;
}) {
  const { result, error } = useJournal(() => runQuery("page.list", {}));
  const [saved, setSaved] = useState<string>();
  // Asked once, so that notes which another GM begins meanwhile do not close this editor.
  const found = useRef<string | null>(undefined);
  if (result && found.current === undefined) {
    found.current =
      result.pages.filter(({ encounter }) => encounter === notesOf.encounter).at(-1)?.page ?? null;
  }
  const page = saved ?? found.current;
  if (page) return <Reader page={page} onClose={onClose} />;
  if (page === null) return <Editor notesOf={notesOf} onSaved={setSaved} onClose={onClose} />;
  return (
    <Dialog wide title={notesOf.name} onClose={onClose}>
      <Refusal of={{ error }} />
    </Dialog>
  );
}
