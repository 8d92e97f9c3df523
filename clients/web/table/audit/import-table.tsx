import { FileButton } from "../kit/index.ts";
import { Job, JobStatus } from "./job.tsx";
import { upload } from "./transfers.ts";

const importJob = new Job<void>();

/** For the lobby: a new table from a GM's export. */
export function ImportTable(props: { hostKey: string; onImported(token: string): void }) {
  const start = (file: File) =>
    importJob.run(async (progress) => props.onImported(await upload(props.hostKey, file, progress)));
  return (
    <div class="stack">
      <div class="row">
        <FileButton label="Import a table" disabled={importJob.busy} onFile={start} />
      </div>
      <p class="hint">
        From a GM's export or a backup. It is verified first, and every seat gets a new link.
      </p>
      <JobStatus job={importJob} label="Importing" />
    </div>
  );
}
