import { effect } from "@preact/signals";
import { useState } from "preact/hooks";
import { Button, CommandButton, client, FileButton, Notice, Section, TextField } from "../kit/index.ts";
import { type SavedHash, type Verdict, verify } from "./check/verify.ts";
import { Job, JobStatus } from "./job.tsx";
import { lostHashes, savedHashes } from "./saved-hashes.ts";
import { download, downloading } from "./transfers.ts";

const verifyJob = new Job<Verdict & { of: string; matchedSeq: number }>();

// Clear the result if history is lost, since it no longer describes the log.
effect(() => {
  if (lostHashes.value.length > 0) verifyJob.result.value = undefined;
});

function typedHashes(text: string): SavedHash[] {
  if (!text.trim()) return [];
  const [, seq, hash] = /^#?([1-9]\d*)\s*:\s*([0-9a-f]{16,64})$/.exec(text.trim().toLowerCase()) ?? [];
  if (!hash)
    throw new Error("Write a kept hash as its commit's number, a colon, and at least 16 of its digits");
  return [{ seq: Number(seq), hash }];
}

export function VerifySection() {
  const [typed, setTyped] = useState("");
  const checkTable = () =>
    verifyJob.run(async (progress) => {
      const saved = [...typedHashes(typed), ...savedHashes.value];
      const file = await download({ pictures: false }, (share) => progress(share * 0.3));
      const verdict = await verify(file, saved, (share) => progress(0.3 + share * 0.7));
      return { ...verdict, of: "This table", matchedSeq: Math.max(0, ...saved.map(({ seq }) => seq)) };
    });
  const checkFile = (file: File) =>
    verifyJob.run(async (progress) => {
      const saved = typedHashes(typed);
      return { ...(await verify(file, saved, progress)), of: file.name, matchedSeq: saved[0]?.seq ?? 0 };
    });
  const isSpectator = client().role === "spectator";
  return (
    <Section title="Check the dice">
      <p class="muted">
        Your browser works out every hash and every revealed die for itself.
        {isSpectator
          ? " A player or the GM reveals them."
          : " Checking this table first reveals the dice so far."}
      </p>
      <div class="row">
        <Button kind="primary" icon="shield" busy={verifyJob.busy || downloading.value} onClick={checkTable}>
          Check this table
        </Button>
        <FileButton label="Check a file" disabled={verifyJob.busy} onFile={checkFile} />
        {!isSpectator && (
          <CommandButton kind="quiet" command="dice.reveal" args={{}}>
            Reveal the dice
          </CommandButton>
        )}
      </div>
      <JobStatus job={verifyJob} label="Checking" />
      <div class="stack" role="status">
        {verifyJob.result.value && <Findings {...verifyJob.result.value} />}
      </div>
      <TextField
        label="Also hold it to a hash from earlier"
        placeholder="120:9f2c…"
        value={typed}
        onChange={setTyped}
      />
    </Section>
  );
}

function Findings({
  of,
  seq,
  rolls,
  sealed,
  raced,
  matchedSeq,
}: Verdict & { of: string; matchedSeq: number }) {
  const tally = {
    "Rolls verified": rolls.verified,
    "Typed in": rolls.typed,
    Withheld: rolls.withheld,
    "Not yet revealed": rolls.unrevealed,
  };
  return (
    <>
      <Notice tone="good" icon="check">
        <p>
          {of} is sound, from #1 to #{seq}.
          {matchedSeq > 0 && ` It has the hash that was kept for #${matchedSeq}.`}
        </p>
      </Notice>
      <dl class="tally">
        {Object.entries(tally).map(([name, count]) => (
          <div key={name} class="card">
            <dt class="hint">{name}</dt>
            <dd class="number">{count.toLocaleString()}</dd>
          </div>
        ))}
      </dl>
      {sealed > 0 && <p class="hint">Commits withheld whole, with any rolls in them: {sealed}.</p>}
      {raced > 0 && (
        <p class="hint">
          Commits whose seeds changed after the sender last looked: {raced}. An honest race can do that now
          and then; a host that picks seeds would do it often.
        </p>
      )}
    </>
  );
}
