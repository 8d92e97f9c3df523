// The GM's editor for the game file. As they type, the server tries it and works out a sample sheet.
import { useEffect, useRef, useState } from "preact/hooks";
import {
  type ArgsOf,
  Button,
  type CustomFileText,
  type CustomGameLoadArgs,
  type CustomSample,
  canAct,
  Dialog,
  documentText,
  FileButton,
  isGm,
  Menu,
  Notice,
  openDialog,
  pluralize,
  Refusal,
  readDraft,
  runQuery,
  Section,
  saveFile,
  Tabs,
  TextField,
  useAction,
  useDraft,
  useFetched,
  useQueryOnce,
} from "../../kit/index.ts";
import type { Character } from "../../play/characters/lookup.ts";
import { Wounds } from "../../play/characters/sheet.tsx";
import type { FieldsProps } from "../../play/form.tsx";
import { described } from "./offers.ts";
import { Stats, Vitals } from "./sheet.tsx";
import { goToLine, SourceBox } from "./source-box.tsx";

const DRAFT = "game file";
const TITLE = "The game file";
const PAUSE_MS = 400;

interface GameFile {
  text: string;
  filename: string;
}

/** The real sheet's own parts, for a character who is at no table. */
function SampleSheet({ sample: { sheet, actions, title } }: { sample: CustomSample }) {
  const who = { id: "", name: sheet.name, owner: "a player", sheet, actions } as unknown as Character;
  return (
    <fieldset class="sheet stack" disabled>
      <div>
        <span class="eyebrow">{title}</span>
        <h3>{sheet.name}</h3>
      </div>
      <div class="card stack vitals">
        <Wounds who={who} />
        <Vitals who={who} />
      </div>
      <Stats who={who} />
    </fieldset>
  );
}

function Comparison({ sample: { changes, orphans } }: { sample: CustomSample }) {
  if (changes.length + orphans.length === 0) return <p class="muted">No rule is different.</p>;
  return (
    <ul class="comparison">
      <li class="eyebrow">
        {pluralize(changes.length, "change")}
        {orphans.length > 0 && `, and ${orphans.length} left with no rule`}
      </li>
      {orphans.map((each) => (
        <li key={each} class="orphan">
          {each}
        </li>
      ))}
      {changes.map((each) => (
        <li key={each}>{each}</li>
      ))}
    </ul>
  );
}

/** The file as it was at the last pause in the typing. */
function usePaused({ text, filename }: GameFile): GameFile {
  const [paused, setPaused] = useState({ text, filename });
  useEffect(() => {
    const timer = setTimeout(() => setPaused({ text, filename }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, filename]);
  return paused;
}

const argsOf = ({ text, filename }: GameFile) => ({ text, filename: filename.trim() || undefined });

type Starters = CustomFileText["starters"];

/** The file's name, and other files to begin from. What one of those replaces can be had back. */
function FileTools(props: { file: GameFile; starters: Starters; onChange(file: GameFile): void }) {
  const { file, starters, onChange } = props;
  const [unread, setUnread] = useState<Error>();
  const [swap, setSwap] = useState<{ was: GameFile; now: string }>();
  const replace = (coming: Promise<GameFile>) => {
    setUnread(undefined);
    coming.then(({ text, filename }) => {
      setSwap({ was: file, now: text });
      onChange({ text, filename });
    }, setUnread);
  };
  const open = (chosen: File) =>
    replace(documentText(chosen).then((text) => ({ text, filename: chosen.name })));
  const items = Object.entries(starters).map(([starter, label]) => ({
    label,
    onSelect: () => replace(runQuery("game.file", { starter } as ArgsOf<"game.file">)),
  }));
  return (
    <div class="row">
      <div class="grow">
        <TextField
          label="File name, ending in .toml or .yaml"
          bare
          placeholder="game.toml"
          value={file.filename}
          onChange={(filename) => onChange({ ...file, filename })}
        />
      </div>
      {swap?.now === file.text && swap.was.text !== file.text && (
        <Button icon="undo" label="Put back what was here" onClick={() => onChange(swap.was)} />
      )}
      <Menu kind="plain" icon="book" label="Starters" items={items}>
        Starters
      </Menu>
      <FileButton label="Open" onFile={open} />
      <Refusal of={{ error: unread }} />
    </div>
  );
}

function Editor({ inForce, starters, onClose }: { inForce: GameFile; starters: Starters; onClose(): void }) {
  const [file, setFile] = useDraft(DRAFT, inForce);
  const [side, setSide] = useState("File");
  const box = useRef<HTMLTextAreaElement>(null);
  const action = useAction(file);
  const paused = usePaused(file);
  const answer = useQueryOnce("game.check", argsOf(paused));
  const checking = answer.loading || paused.text !== file.text || paused.filename !== file.filename;
  const { fault = answer.error?.message, line, sample } = answer.result ?? {};
  // The last sound sheet stays while a line is half typed.
  const shown = useRef(sample);
  shown.current = sample ?? shown.current;

  const goToFault = () => {
    setSide("File");
    requestAnimationFrame(() => goToLine(box.current, line ?? 1));
  };
  const footer = (
    <>
      <div
        class="verdict"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll by keyboard
        tabIndex={0}
        role="status"
        aria-label="What loading it would do"
        aria-busy={checking}
      >
        {fault ? (
          <Notice tone="bad" icon="alert">
            <p>{fault}</p>
            {line !== undefined && (
              <Button small icon="forward" label={`Go to line ${line}`} onClick={goToFault} />
            )}
          </Notice>
        ) : sample ? (
          <Comparison sample={sample} />
        ) : (
          <p class="muted">Trying it…</p>
        )}
      </div>
      <Refusal of={action} />
      <Button icon="download" onClick={() => saveFile(file.filename || "game.toml", file.text)}>
        Save a copy
      </Button>
      <Button
        kind="primary"
        disabled={checking || !sample || !canAct.value}
        busy={action.busy}
        onClick={() => action.run("game.load", argsOf(file), { draft: DRAFT, done: onClose })}
      >
        Load it
      </Button>
    </>
  );
  return (
    <Dialog title={TITLE} wide draft={DRAFT} onClose={onClose} footer={footer}>
      <div class="editor" data-side={side}>
        <Tabs label="Show" tabs={["File", "Sample sheet"]} value={side} onChange={setSide} />
        <div class="editor-file stack tight">
          <SourceBox
            text={file.text}
            faulty={line}
            box={box}
            onChange={(text) => setFile({ ...file, text })}
          />
          <FileTools file={file} starters={starters} onChange={setFile} />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long sheet must scroll by keyboard */}
        <section class="editor-sample" aria-label="Sample sheet" tabIndex={0}>
          {shown.current ? (
            <SampleSheet sample={shown.current} />
          ) : (
            <p class="muted">A sample sheet comes here once the file has no fault.</p>
          )}
        </section>
      </div>
    </Dialog>
  );
}

function EditorDialog({ onClose }: { onClose(): void }) {
  const fetched = useFetched(() => runQuery("game.file", {}));
  if (fetched.result) {
    const { text, filename, starters } = fetched.result;
    return <Editor inForce={{ text, filename }} starters={starters} onClose={onClose} />;
  }
  return (
    <Dialog title={TITLE} onClose={onClose}>
      {fetched.loading ? <p class="muted">Fetching the file…</p> : <Refusal of={fetched} />}
    </Dialog>
  );
}

/** For amending the entry that loaded a file, so that a rule was always so. */
export function GameFileFields({ args, change }: FieldsProps<CustomGameLoadArgs>) {
  return (
    <div class="amended-source">
      <SourceBox text={args.text} onChange={(text) => change({ text })} />
    </div>
  );
}

const openEditor = () => openDialog((close) => <EditorDialog onClose={close} />);

export function GameSection() {
  const { title, text } = described() ?? {};
  return (
    <Section title="The game">
      <p>
        <strong>{title}</strong>
        {text && `. ${text}`}
      </p>
      {isGm.value && (
        <div class="row">
          <Button icon="edit" disabled={!canAct.value} onClick={openEditor}>
            Edit the game file
          </Button>
          {readDraft(DRAFT) !== undefined && <span class="hint">You have changes that are not loaded.</span>}
        </div>
      )}
    </Section>
  );
}

/** For the GM of a table whose file is still blank. */
export function NoGameYet() {
  const { groups = [], callable = [] } = described() ?? {};
  if (!isGm.value || groups.length + callable.length > 0) return null;
  return (
    <Notice tone="accent" icon="book">
      <p>This table has no rules yet.</p>
      <Button kind="primary" small onClick={openEditor}>
        Write your game
      </Button>
    </Notice>
  );
}
