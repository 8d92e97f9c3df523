// The character builder that every game shares: steps, points left, faults, and loading from a file.
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import {
  Button,
  type CharacterCreateArgs,
  Checkbox,
  Dialog,
  documentText,
  FileButton,
  isGm,
  Notice,
  Refusal,
  useAction,
  useDraft,
} from "../../kit/index.ts";
import { merged } from "../form.tsx";
import { BuilderPages, PointsAndFaults, type Step, useAppraisal } from "./builder-pages.tsx";
import { PickOwner } from "./menu.tsx";
import { WHAT_HIDING_DOES } from "./npcs.tsx";
import { openSheet } from "./open-sheet.ts";

export const CHARACTER_DRAFT = "character";

type Ownership = Pick<CharacterCreateArgs, "owner" | "hidden">;

interface BuilderProps<Draft, Sheet> {
  blank: Draft;
  /** The first is shown under the name. */
  steps: Record<string, ComponentType<Step<Draft, Sheet>>>;
  onClose(): void;
}

export function Builder<Draft extends { name: string }, Sheet>({
  blank,
  steps,
  onClose,
}: BuilderProps<Draft, Sheet>) {
  const names = Object.keys(steps);
  const [step, setStep] = useState(0);
  const [file, setFile] = useState<{ text: string; filename: string }>();
  const [unread, setUnread] = useState<Error>();
  const [{ sheet, ownership }, setDraft] = useDraft(CHARACTER_DRAFT, {
    sheet: blank,
    ownership: {} as Ownership,
  });
  const named = sheet.name.trim() !== "";
  const source = file ?? { sheet: { ...sheet, name: named ? sheet.name : "Unnamed" } };
  const action = useAction([source, ownership]);
  const { answer, appraisal } = useAppraisal(source);

  const change = (changes: Partial<Draft>) =>
    setDraft((now) => ({ ...now, sheet: merged(now.sheet, changes) }));
  const setOwnership = (ownership: Ownership) => setDraft((now) => ({ ...now, ownership }));
  const upload = (chosen: File) => {
    setUnread(undefined);
    documentText(chosen).then((text) => setFile({ text, filename: chosen.name }), setUnread);
  };
  const exception = isGm.value && !answer.loading && Boolean(answer.result?.faults.length);
  const last = file !== undefined || step === names.length - 1;
  const create = () =>
    action.run(
      "character.create",
      { ...source, ...ownership },
      {
        anyway: exception,
        draft: file ? undefined : CHARACTER_DRAFT,
        done: ({ character }) => {
          if (file) setOwnership({});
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
    <Dialog title="New character" wide draft={CHARACTER_DRAFT} onClose={onClose} footer={footer}>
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
          args={sheet}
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
            hint={WHAT_HIDING_DOES}
            value={ownership.hidden ?? false}
            onChange={(hidden) => setOwnership({ ...ownership, hidden })}
          />
        </>
      )}
      {(file || step === 0) && (
        <div class="row">
          <FileButton label={file ? "Choose another file" : "Use a character file instead"} onFile={upload} />
          <Refusal of={{ error: unread }} />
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
