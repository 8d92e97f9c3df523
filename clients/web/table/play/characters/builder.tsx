// The character builder that every game shares: steps, points left, faults, and loading from a file.
import type { Signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import {
  Button,
  type CharacterCreateArgs,
  Checkbox,
  Dialog,
  FileButton,
  isGm,
  Notice,
  Refusal,
  textOf,
  useAction,
} from "../../kit/index.ts";
import { merged } from "../form.tsx";
import { BuilderPages, PointsAndFaults, type Step, useAppraisal } from "./builder-pages.tsx";
import { PickOwner } from "./menu.tsx";
import { openSheet } from "./open-sheet.ts";

const LARGEST_FILE_BYTES = 200_000;

interface BuilderProps<Draft, Sheet> {
  /** It outlives the dialog, so that a stray Escape loses nothing. */
  draft: Signal<Draft>;
  blank: Draft;
  /** The first is shown under the name. */
  steps: Record<string, ComponentType<Step<Draft, Sheet>>>;
  onClose(): void;
}

export function Builder<Draft extends { name: string }, Sheet>({
  draft,
  blank,
  steps,
  onClose,
}: BuilderProps<Draft, Sheet>) {
  const names = Object.keys(steps);
  const [step, setStep] = useState(0);
  const [file, setFile] = useState<{ text: string; filename: string }>();
  const [tooLarge, setTooLarge] = useState(false);
  const [ownership, setOwnership] = useState<Pick<CharacterCreateArgs, "owner" | "hidden">>({});
  const action = useAction();
  const named = draft.value.name.trim() !== "";
  const source = file ?? { sheet: { ...draft.value, name: named ? draft.value.name : "Unnamed" } };
  const { answer, appraisal } = useAppraisal(source);

  const change = (changes: Partial<Draft>) => {
    draft.value = merged(draft.value, changes);
    action.clear();
  };
  const upload = async (chosen: File) => {
    setTooLarge(chosen.size > LARGEST_FILE_BYTES);
    if (chosen.size <= LARGEST_FILE_BYTES) setFile({ text: await textOf(chosen), filename: chosen.name });
    action.clear();
  };
  const exception = isGm.value && !answer.loading && Boolean(answer.result?.faults.length);
  const last = file !== undefined || step === names.length - 1;
  const create = () =>
    action.run(
      "character.create",
      { ...source, ...ownership },
      {
        anyway: exception,
        done: ({ character }) => {
          if (!file) draft.value = blank;
          onClose();
          openSheet(character);
        },
      },
    );
  const footer = (
    <>
      <PointsAndFaults appraisal={file ? answer.result : appraisal} error={answer.error?.message} />
      <Refusal of={action} />
      {(file || step > 0) && (
        <Button onClick={() => (file ? setFile(undefined) : setStep(step - 1))}>Back</Button>
      )}
      {last ? (
        <Button kind="primary" disabled={!file && !named} busy={action.busy} onClick={create}>
          {exception ? "Create as an exception" : file || named ? "Create" : "Needs a name"}
        </Button>
      ) : (
        <Button kind="primary" onClick={() => setStep(step + 1)}>
          Next: {names[step + 1]}
        </Button>
      )}
    </>
  );
  return (
    <Dialog title="New character" wide onClose={onClose} footer={footer}>
      {file ? (
        <Notice tone="plain" icon="upload">
          <p>
            <strong>{String(answer.result?.sheet?.name ?? "A character")}</strong>, from {file.filename}
          </p>
        </Notice>
      ) : (
        <BuilderPages
          steps={steps as Record<string, ComponentType<never>>}
          step={step}
          onStep={setStep}
          args={draft.value}
          change={change}
          appraisal={appraisal}
        />
      )}
      {isGm.value && (file || step === 0) && (
        <>
          <PickOwner
            value={ownership.owner}
            onChange={(owner) => setOwnership(merged(ownership, { owner }))}
          />
          <Checkbox
            label="Hidden from the players"
            value={ownership.hidden ?? false}
            onChange={(hidden) => setOwnership({ ...ownership, hidden })}
          />
        </>
      )}
      {(file || step === 0) && (
        <div class="row">
          <FileButton label={file ? "Choose another file" : "Use a character file instead"} onFile={upload} />
          {tooLarge && (
            <Refusal
              of={{ error: { message: "That file is too large to be a character: the limit is 200 KB" } }}
            />
          )}
        </div>
      )}
    </Dialog>
  );
}

/** The draft's derived stats, shown while its scores are edited. */
export function DerivedStats({ stats }: { stats: Record<string, number | string | undefined> }) {
  return (
    <dl class="stats card">
      {Object.entries(stats).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd class="number">{value ?? "–"}</dd>
        </div>
      ))}
    </dl>
  );
}
