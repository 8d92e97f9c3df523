// Bringing in rows from a spreadsheet, and taking them out again. It is loaded when first opened.
import "./tables.css";
import { useState } from "preact/hooks";
import {
  Button,
  Checkbox,
  CommandDialog,
  Dialog,
  documentText,
  FileButton,
  humanize,
  Notice,
  PickOne,
  pluralize,
  Refusal,
  runQuery,
  type SectionFacts,
  Select,
  saveFile,
  type TableTried,
  TextField,
  useDraft,
  useQuery,
  useQueryOnce,
} from "../kit/index.ts";
import { ColumnChoices, RowsTried } from "./table-preview.tsx";

const DRAFT = "table";
/** The server's limit. */
const WORKBOOK_KIB = 700;
const WORKBOOK = /\.(xls\w?|ods|numbers)$/i;

interface Draft {
  section?: string;
  text: string;
  /** The field that the GM has chosen for a column, by its place and heading. It outlasts edits to the rows. */
  chosen: Record<string, string>;
}

/** Until the GM has chosen a kind of table, the headings in `text` decide. */
function useSections(chosen: string | undefined, text = "") {
  const sections = useQueryOnce("pack.sections", {}).result?.sections ?? [];
  const guess = useQueryOnce("pack.sections", !chosen && text.trim() ? { text } : undefined);
  const wanted = chosen ?? guess.result?.likeliest;
  const facts: SectionFacts | undefined = sections.find(({ section }) => section === wanted) ?? sections[0];
  const options = sections.map(({ section }) => [section, humanize(section)] as const);
  return { facts, options, guessing: guess.loading };
}

async function base64Of(file: File): Promise<string> {
  if (file.size > WORKBOOK_KIB * 1024) {
    throw new Error(`A workbook may be ${WORKBOOK_KIB} KiB: paste its rows instead`);
  }
  return btoa(
    Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
  );
}

/** Asks for a file, and for a workbook with several sheets, which. */
function TableFile({ section, onText }: { section: string; onText(text: string): void }) {
  const [{ book, error }, setState] = useState<{
    book?: { file: File; sheets: readonly string[]; sheet: string };
    error?: Error;
  }>({});
  const open = async (file: File, sheet: string | null = null) => {
    try {
      if (WORKBOOK.test(file.name)) {
        const read = await runQuery("pack.workbook", { data: await base64Of(file), section, sheet });
        setState({ book: { file, ...read } });
        onText(read.text);
      } else {
        onText(await documentText(file));
        setState({});
      }
    } catch (fault) {
      setState({ book, error: fault as Error });
    }
  };
  return (
    <>
      <div class="row">
        <FileButton label="Choose a file" onFile={open} />
        <span class="hint">CSV, TSV or xlsx</span>
      </div>
      {book && book.sheets.length > 1 && (
        <PickOne
          label="Sheet"
          options={book.sheets}
          value={book.sheet}
          onChange={(to) => open(book.file, to)}
        />
      )}
      <Refusal of={{ error }} />
    </>
  );
}

/** On a small screen the faults are out of sight, so the button says why it does nothing. */
function submitLabel({ faults, rows }: TableTried): string {
  const bad = rows.filter(({ fault }) => fault).length;
  if (faults.length > 0) return "Mend the columns first";
  if (bad > 0) return `Mend ${pluralize(bad, "row")} first`;
  return rows.length > 1 ? `Load all ${rows.length}` : "Load";
}

export function BringInTable({ onClose, done }: { onClose(): void; done(entries: number): void }) {
  const [draft, setDraft] = useDraft<Draft>(DRAFT, { text: "", chosen: {} });
  const change = (changes: Partial<Draft>) => setDraft((was) => ({ ...was, ...changes }));
  const { facts, options, guessing } = useSections(draft.section, draft.text);
  const { text, chosen } = draft;
  const section = facts?.section ?? "";

  const table = facts && text.trim() ? { section, text } : undefined;
  const guess = useQuery("pack.try", table);
  const keys = guess.result?.headings.map((heading, place) => `${place} ${heading}`) ?? [];
  const columns = keys.map((key, place) => chosen[key] ?? guess.result?.columns[place] ?? "");
  const isMended = keys.some((key) => key in chosen);
  const mended = useQuery(
    "pack.try",
    table && isMended && !guess.loading ? { ...table, columns } : undefined,
  );
  const { result: tried, error } = isMended && !guess.error ? mended : guess;
  const sound = tried && tried.faults.length === 0 && tried.rows.every(({ fault }) => !fault);

  return (
    <CommandDialog
      wide
      title="Bring in a table"
      submit={tried ? submitLabel(tried) : "Load"}
      command="pack.load"
      args={{ section, text, columns }}
      disabled={!sound || guessing || guess.loading || mended.loading}
      draft={DRAFT}
      done={({ entries }) => done(entries)}
      onClose={onClose}
    >
      <Select
        label="A table of"
        options={options}
        value={section}
        onChange={(to) => change({ section: to, chosen: {} })}
      />
      <div class="pasted-rows">
        <TextField
          label="Rows"
          rows={5}
          placeholder="Copy them in a spreadsheet, with their headings, and paste them here"
          hint={facts && `The usual columns: ${facts.usual.join(", ")}.`}
          value={text}
          onChange={(text) => change({ text })}
        />
      </div>
      <TableFile section={section} onText={(text) => change({ text })} />
      <Refusal of={{ error }} />
      {facts && guess.result && (
        <ColumnChoices
          table={guess.result}
          fields={facts.fields}
          columns={columns}
          onChange={(place, field) => change({ section, chosen: { ...chosen, [keys[place] ?? ""]: field } })}
        />
      )}
      {tried && <RowsTried table={tried} />}
    </CommandDialog>
  );
}

export function DownloadTable({ onClose }: { onClose(): void }) {
  const [chosen, setChosen] = useState<string>();
  const [format, setFormat] = useState<"csv" | "tsv">("csv");
  const [builtIn, setBuiltIn] = useState(false);
  const { facts, options } = useSections(chosen);
  const { result, error, loading } = useQuery(
    "pack.table",
    facts && { section: facts.section, format, built_in: builtIn },
  );
  const save = () => {
    if (!result || loading) return;
    // Without a byte order mark, Excel garbles accents.
    saveFile(result.filename, "\ufeff", result.text);
    onClose();
  };
  const footer = (
    <Button submit kind="primary" icon="download" disabled={!result || loading}>
      Download
    </Button>
  );
  const formats = [
    ["csv", "CSV"],
    ["tsv", "TSV"],
  ] as const;
  return (
    <Dialog title="Download a table" onClose={onClose} onSubmit={save} footer={footer}>
      <Select label="A table of" options={options} value={facts?.section ?? ""} onChange={setChosen} />
      <PickOne label="As" options={formats} value={format} onChange={setFormat} />
      <Checkbox label="With the game's own entries" value={builtIn} onChange={setBuiltIn} />
      {result && !result.text.trim().includes("\n") && (
        <Notice tone="plain">There are none yet, so it has just the headings, to fill in.</Notice>
      )}
      <Refusal of={{ error }} />
    </Dialog>
  );
}
