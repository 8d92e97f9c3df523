import { useState } from "preact/hooks";
import {
  Button,
  canAct,
  client,
  Dialog,
  Empty,
  openDialog,
  type PageListed,
  type PagesFound,
  Refusal,
  readDraft,
  role,
  runQuery,
  seat,
  seatName,
  TextField,
} from "../kit/index.ts";
import { Editor } from "./editor.tsx";
import { useJournal } from "./pages.ts";
import { Reader, Readers } from "./reader.tsx";

const SETTLE_MS = 200;
const inOrder = new Intl.Collator(undefined, { numeric: true }).compare;

/** An excerpt of each page that holds the words, by its id. */
async function searchPages(search: string, wanted: () => boolean): Promise<Map<string, string> | undefined> {
  if (!search) return undefined;
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const excerpts = new Map<string, string>();
  let start: number | undefined = 0;
  while (start !== undefined && wanted()) {
    const answer: PagesFound = await runQuery("page.search", { search, start });
    for (const { page, excerpt } of answer.found) excerpts.set(page, excerpt);
    start = answer.next;
  }
  return excerpts;
}

const read = (page: string) => openDialog((close) => <Reader page={page} onClose={close} />);

function write(): void {
  openDialog((close) => (
    <Editor
      onClose={close}
      onSaved={(page) => {
        close();
        read(page);
      }}
    />
  ));
}

function Pages({ pages, excerpts }: { pages: PageListed[]; excerpts?: Map<string, string> }) {
  return (
    <ul class="pages">
      {pages.map((each) => (
        <li key={each.page}>
          <button type="button" onClick={() => read(each.page)}>
            <span class="grow">
              <strong>{each.title}</strong>
              {each.author !== seat.value && <span class="hint"> by {seatName(each.author)}</span>}
              {excerpts && <span class="hint page-excerpt">{excerpts.get(each.page)}</span>}
            </span>
            <Readers page={each} />
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Contents({ onClose }: { onClose(): void }) {
  const [search, setSearch] = useState("");
  const asSeat = seat.value === client().seat ? undefined : seat.value;
  const listed = useJournal(() => runQuery("page.list", { as_seat: asSeat ?? null }), asSeat);
  const found = useJournal((wanted) => searchPages(search.trim(), wanted), search.trim());
  const excerpts = found.result;
  const pages = (listed.result?.pages ?? [])
    .filter(({ page }) => excerpts?.has(page) ?? true)
    .sort((one, other) => inOrder(one.title, other.title));
  const folders = [...new Set(pages.map(({ folder }) => folder))].sort(inOrder);
  const footer = role.value !== "spectator" && (
    <Button kind="primary" icon="plus" disabled={!canAct.value} onClick={write}>
      {readDraft("page.new.") ? "Go on with your new page" : "New page"}
    </Button>
  );
  return (
    <Dialog wide title="Journal" draft="journal" onClose={onClose} footer={footer}>
      <TextField bare label="Search the journal" placeholder="Search" value={search} onChange={setSearch} />
      <Refusal of={listed.error ? listed : found} />
      {folders.map((folder) => {
        const within = (
          <Pages key="" pages={pages.filter((each) => each.folder === folder)} excerpts={excerpts} />
        );
        if (!folder) return within;
        return (
          <details key={folder} open class="page-folder">
            <summary class="eyebrow">{folder}</summary>
            {within}
          </details>
        );
      })}
      {listed.result && pages.length === 0 && (
        <Empty icon={excerpts ? "search" : "book"}>
          <p>{excerpts ? "No page holds those words." : "Handouts and notes go here. There are none yet."}</p>
        </Empty>
      )}
    </Dialog>
  );
}
