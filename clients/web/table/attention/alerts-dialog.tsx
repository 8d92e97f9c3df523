import { useState } from "preact/hooks";
import {
  type AlertStatus,
  Button,
  Checkbox,
  client,
  Dialog,
  Notice,
  PickOne,
  Refusal,
  type RollbookError,
  runQuery,
  Section,
  TextField,
  useQueryOnce,
} from "../kit/index.ts";
import { canNotify, chime, notifications, sound } from "./signals.ts";

const NAMES = { discord: "Discord", ntfy: "ntfy" } as const;
const SERVICES = [
  ["discord", NAMES.discord],
  ["ntfy", NAMES.ntfy],
] as const;

export function AlertsDialog({ onClose }: { onClose(): void }) {
  const status = useQueryOnce("alerts", client().role === "spectator" ? undefined : {});
  return (
    <Dialog title="Alerts" onClose={onClose}>
      <p>Be told of your turn, a check that the GM calls, and a whisper.</p>
      <InThisBrowser />
      <Refusal of={status} />
      {status.result?.offered && <Elsewhere first={status.result} />}
    </Dialog>
  );
}

function InThisBrowser() {
  const [denied, setDenied] = useState(false);
  const notify = async (wanted: boolean) => {
    const granted = wanted && (await Notification.requestPermission()) === "granted";
    setDenied(wanted && !granted);
    notifications.set(granted);
  };
  const why = denied ? "This browser blocks them for this site." : "While you are in another window.";
  return (
    <Section title="While this page is open">
      <Checkbox
        label="Play a sound"
        value={sound.chosen.value}
        onChange={(on) => {
          sound.set(on);
          if (on) chime();
        }}
      />
      <Checkbox
        label="Show a notification"
        hint={canNotify ? why : "This browser offers them only over https."}
        disabled={!canNotify}
        value={notifications.chosen.value}
        onChange={notify}
      />
    </Section>
  );
}

function Elsewhere({ first }: { first: AlertStatus }) {
  const [status, setStatus] = useState(first);
  const [work, setWork] = useState<Work>({});
  const run = (task: () => Promise<boolean>) => {
    setWork({ busy: true });
    task().then(
      (sent) => setWork({ sent }),
      (error) => {
        setWork({ error });
        runQuery("alerts", {}).then(setStatus, () => {});
      },
    );
  };
  const test = () => runQuery("alerts.test", {}).then(() => true);
  const save = (args: Choices) =>
    run(async () => {
      const saved = await runQuery("alerts.set", args);
      setStatus(saved);
      return saved.service !== null && test();
    });
  return (
    <Section title="When it is closed">
      {status.stopped && (
        <Notice tone="bad" icon="alert">
          <p>Alerts have stopped, because {status.stopped}. Set them up again.</p>
        </Notice>
      )}
      {status.service && !status.stopped ? (
        <>
          <p role="status">
            Alerts go to {NAMES[status.service]}
            {status.always ? "." : " while you are not connected."} {work.sent && "A test has been sent."}
          </p>
          <Refusal of={work} lasting />
          <div class="row">
            <Button icon="send" disabled={work.busy} onClick={() => run(test)}>
              Send a test
            </Button>
            <Button disabled={work.busy} onClick={() => save({})}>
              Turn off
            </Button>
          </div>
        </>
      ) : (
        <SetUp ntfyServer={status.ntfy_server} work={work} onSave={save} />
      )}
    </Section>
  );
}

interface Choices {
  discord?: string;
  ntfy?: string;
  mention?: string;
  always?: boolean;
}

interface Work {
  busy?: boolean;
  sent?: boolean;
  error?: RollbookError;
}

function SetUp({
  ntfyServer,
  work,
  onSave,
}: {
  ntfyServer: string;
  work: Work;
  onSave(args: Choices): void;
}) {
  const [service, setService] = useState<keyof typeof NAMES>("discord");
  const [discord, setDiscord] = useState("");
  const [ntfy, setNtfy] = useState("");
  const [mention, setMention] = useState("");
  const [always, setAlways] = useState(false);
  const args = service === "discord" ? { discord, mention } : { ntfy };
  return (
    <>
      <PickOne label="Send a message through" options={SERVICES} value={service} onChange={setService} />
      {service === "discord" ? (
        <>
          <TextField
            label="Webhook URL"
            hint="In a channel's settings: Integrations, Webhooks, Copy Webhook URL. All in that channel see the alerts."
            value={discord}
            onChange={setDiscord}
          />
          <TextField
            label="Your user id, to be pinged"
            hint="Optional."
            value={mention}
            onChange={setMention}
          />
        </>
      ) : (
        <TextField
          label="Topic"
          hint={`Subscribe to it in the ntfy app, on ${ntfyServer}. Anyone who guesses it can read it.`}
          value={ntfy}
          onChange={setNtfy}
        />
      )}
      <Checkbox label="Also while I am connected" value={always} onChange={setAlways} />
      <Refusal of={work} lasting />
      <div class="row">
        <Button
          kind="primary"
          disabled={work.busy || !(args.discord ?? args.ntfy)?.trim()}
          onClick={() => onSave({ ...args, always })}
        >
          Save and send a test
        </Button>
      </div>
    </>
  );
}
