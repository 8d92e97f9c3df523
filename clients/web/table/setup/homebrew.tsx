import { useState } from "preact/hooks";
import {
  Button,
  canAct,
  documentText,
  FileButton,
  humanize,
  Notice,
  openDialog,
  openLazily,
  type PackSize,
  Refusal,
  rules,
  Section,
  useAction,
  view,
} from "../kit/index.ts";
import { HomebrewEntryDialog } from "./homebrew-entry.tsx";

const NAMES_LISTED = 20;

export function Homebrew() {
  const action = useAction();
  const [outcome, setOutcome] = useState<{ loaded?: string; error?: { message: string } }>({});
  const report = (source: string, entries: number) =>
    setOutcome({ loaded: `${source}: ${entries} ${entries === 1 ? "entry" : "entries"} loaded.` });
  const bringIn = () =>
    openLazily(import("./tables.tsx"), ({ BringInTable }, close) => (
      <BringInTable onClose={close} done={(entries) => report("The table", entries)} />
    ));
  const download = () =>
    openLazily(import("./tables.tsx"), ({ DownloadTable }, close) => <DownloadTable onClose={close} />);
  const load = async (file: File) => {
    const done = ({ entries }: PackSize) => report(file.name, entries);
    action.clear();
    setOutcome({});
    try {
      action.run("pack.load", { text: await documentText(file), filename: file.name }, { done });
    } catch (error) {
      setOutcome({ error: error as Error });
    }
  };
  return (
    <Section title="Homebrew">
      <p class="muted">
        Your own skills, weapons and the like: one at a time, from a spreadsheet, or from a TOML, YAML or JSON
        pack.
      </p>
      <div class="row">
        <Button
          icon="plus"
          disabled={!canAct.value || !rules.value}
          onClick={() => openDialog((close) => <HomebrewEntryDialog onClose={close} />)}
        >
          Make one
        </Button>
        <Button icon="grid" disabled={!canAct.value} onClick={bringIn}>
          Bring in a table
        </Button>
        <FileButton label="Load a pack" disabled={!canAct.value} onFile={load} />
        <Button icon="download" disabled={!canAct.value} onClick={download}>
          Download a table
        </Button>
      </div>
      <Refusal of={outcome.error ? outcome : action} />
      {outcome.loaded && (
        <Notice tone="good" icon="check">
          <p role="status">{outcome.loaded}</p>
        </Notice>
      )}
      {Object.entries(view.value.homebrew).map(([shelf, entries]) => {
        const names = Object.keys(entries);
        return (
          names.length > 0 &&
          rules.value?.kinds[shelf] && (
            <p key={shelf}>
              <b>{humanize(shelf)}:</b> {names.slice(0, NAMES_LISTED).join(", ")}
              {names.length > NAMES_LISTED && `, and ${names.length - NAMES_LISTED} more`}
            </p>
          )
        );
      })}
    </Section>
  );
}
