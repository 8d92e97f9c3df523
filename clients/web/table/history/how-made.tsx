// "Edit how they were made": the builder, on the arguments of the entry that made a character.
import { useState } from "preact/hooks";
import { Dialog, type LoggedCommit, openDialog, Refusal, runQuery, useFetched } from "../kit/index.ts";
import { BuilderPages, PointsAndFaults, useAppraisal } from "../play/characters/builder-pages.tsx";
import { NpcFields } from "../play/characters/npcs.tsx";
import { merged } from "../play/form.tsx";
import { screens } from "../play/screens.ts";
import { ChangeDialog } from "./change-dialog.tsx";
import { ChangeEntry, type Form } from "./change-entry.tsx";
import { fetchCreation } from "./story-queries.ts";

type Draft = { name: string };

/** The server reads the sheet or the file's text, so that the builder gets one shape whatever was sent. */
async function fetchMaking(character: string): Promise<{ entry?: LoggedCommit; draft?: Draft }> {
  const entry = await fetchCreation(character);
  const deed = entry?.deed ?? entry?.command;
  if (!entry || deed?.name !== "character.create") return { entry };
  const { sheet, text, filename } = deed.args;
  const args = { sheet, text, filename };
  const { file } = await runQuery("as_of", { before: entry.seq, name: "character.appraise", args });
  return { entry, draft: file as Draft };
}

function Remake(props: { title: string; seq: number; start: Draft; onClose(): void }) {
  const { title, seq, start, onClose } = props;
  const [draft, setDraft] = useState(start);
  const [step, setStep] = useState(0);
  const { appraisal } = useAppraisal({ sheet: draft }, seq);
  const changed = JSON.stringify(draft) !== JSON.stringify(start);
  const args = { sheet: draft, text: null, filename: null };
  return (
    <ChangeDialog
      title={title}
      verb="Revise"
      command="revise"
      args={changed ? { edits: [{ op: "change", seq, args }] } : undefined}
      form
      wide
      // The preview's refusal lists the faults.
      status={<PointsAndFaults appraisal={appraisal && { ...appraisal, faults: [] }} />}
      onClose={onClose}
    >
      <BuilderPages
        steps={screens().builderSteps ?? {}}
        step={step}
        onStep={setStep}
        args={draft}
        change={(changes) => setDraft((was) => merged(was, changes))}
        appraisal={appraisal}
      />
    </ChangeDialog>
  );
}

function HowMade({ character, name, onClose }: { character: string; name: string; onClose(): void }) {
  const making = useFetched(() => fetchMaking(character));
  const { entry, draft } = making.result ?? {};
  const title = `How ${name} was made`;
  if (entry && draft) return <Remake title={title} seq={entry.seq} start={draft} onClose={onClose} />;
  if (entry && (entry.deed ?? entry.command)?.name === "npc.add")
    return <ChangeEntry entry={entry} Fields={NpcFields as Form} onClose={onClose} />;
  return (
    <Dialog title={title} onClose={onClose}>
      <Refusal of={making} />
      {making.loading && <p class="muted">Looking back…</p>}
      {making.result && <p>The log does not have what {name} was made from, so it cannot be edited.</p>}
    </Dialog>
  );
}

export const openHowMade = (character: string, name: string): void =>
  openDialog((close) => <HowMade character={character} name={name} onClose={close} />);
