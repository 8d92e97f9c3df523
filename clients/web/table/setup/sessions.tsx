import { useState } from "preact/hooks";
import { openRecap } from "../history/recap.tsx";
import {
  Button,
  CommandDialog,
  canAct,
  isGm,
  openDialog,
  Section,
  type SessionView,
  TextField,
  view,
} from "../kit/index.ts";

const LISTED_AT_FIRST = 3;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });

export function Sessions() {
  const [all, setAll] = useState(false);
  const { sessions } = view.value;
  const current = sessions.find(({ end }) => end === null);
  const open = () => openDialog((close) => <SessionDialog current={current} onClose={close} />);
  const action = (
    <Button small disabled={!canAct.value} onClick={open}>
      {current ? "End the session" : "Start a session"}
    </Button>
  );
  return (
    <Section title="Game sessions" actions={isGm.value && action}>
      {sessions.length === 0 ? (
        <p class="muted">None yet. A session marks one night's play in the log, and gets a recap.</p>
      ) : (
        <ul class="list card">
          {sessions
            .toReversed()
            .slice(0, all ? undefined : LISTED_AT_FIRST)
            .map((session) => (
              <li key={session.number}>
                <div class="grow">
                  <b>{session.title}</b>
                  <p class="hint">
                    Session {session.number}
                    {session === current && " · under way"}
                  </p>
                </div>
                <Button
                  kind="quiet"
                  small
                  icon="book"
                  label={`Recap of ${session.title}`}
                  onClick={() => openRecap(session)}
                >
                  Recap
                </Button>
              </li>
            ))}
        </ul>
      )}
      {!all && sessions.length > LISTED_AT_FIRST && (
        <Button kind="quiet" small onClick={() => setAll(true)}>
          Show all {sessions.length}
        </Button>
      )}
    </Section>
  );
}

function SessionDialog({ current, onClose }: { current?: SessionView; onClose(): void }) {
  const [title, setTitle] = useState(current?.title ?? DAY.format());
  const ended = () => current && openRecap({ ...current, title });
  return (
    <CommandDialog
      title={current ? "End the game session" : "Start a game session"}
      submit={current ? "End it" : "Start"}
      command={current ? "session.end" : "session.start"}
      args={{ title: title.trim() }}
      done={ended}
      onClose={onClose}
    >
      <TextField label="Title" required value={title} onChange={setTitle} />
      {current && (
        <p class="muted">
          The dice are revealed for checking, and the server tries to write a backup: you are told if it
          cannot. A fight under way stays as it is.
        </p>
      )}
    </CommandDialog>
  );
}
