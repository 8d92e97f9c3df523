import { useState } from "preact/hooks";
import { type ArgsOf, Button, Checkbox, client, liveView, Section, Select, saveFile } from "../kit/index.ts";
import { Job, JobStatus } from "./job.tsx";
import { download, downloading } from "./transfers.ts";

type Format = NonNullable<ArgsOf<"export.start">["format"]>;

const FORMATS: [Format, string][] = [
  ["html", "Report: a recap, ledgers and plots"],
  ["jsonl", "The log itself, to verify or import"],
  ["markdown", "Turn by turn, in Markdown"],
  ["csv", "A spreadsheet of events, in CSV"],
];

const exportJob = new Job<string>();

export function ExportSection() {
  const [format, setFormat] = useState<Format>("html");
  const [session, setSession] = useState("");
  const [safe, setSafe] = useState(false);
  const { sessions } = liveView.value;
  const canPickSession = format !== "jsonl" && sessions.length > 0;
  const save = () =>
    exportJob.run(async (progress) => {
      const args = {
        format,
        player_safe: safe,
        session: canPickSession && session ? Number(session) : undefined,
      };
      const file = await download(args, progress);
      saveFile(file.name, file);
      return file.name;
    });
  return (
    <Section title="Export">
      <Select<Format> label="Format" options={FORMATS} value={format} onChange={setFormat} />
      {canPickSession && (
        <Select
          label="Covering"
          options={[
            ["", "The whole campaign"],
            ...sessions.map(({ number, title }) => [`${number}`, `${number}. ${title}`] as const),
          ]}
          value={session}
          onChange={setSession}
        />
      )}
      <Checkbox
        label="Player-safe"
        hint={`Only what everyone saw. Without it, the file may hold ${client().role === "gm" ? "secrets" : "what only you saw"}.`}
        value={safe}
        onChange={setSafe}
      />
      <div class="row">
        <Button icon="download" busy={downloading.value} onClick={save}>
          Download
        </Button>
        <span class="hint" role="status">
          {exportJob.result.value && `Saved ${exportJob.result.value}`}
        </span>
      </div>
      <JobStatus job={exportJob} label="Exporting" />
    </Section>
  );
}
