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
  const going = sessions.find(({ end }) => end === null);
  const open = () => openDialog((close) => <SessionDialog going={going} onClose={close} />);
  const action = (
    <Button small disabled={!canAct.value} onClick={open}>
      {going ? "End the session" : "Start a session"}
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
                    {session === going && " · under way"}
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

function SessionDialog({ going, onClose }: { going?: SessionView; onClose(): void }) {
  const [title, setTitle] = useState(going?.title ?? DAY.format());
  const ended = () => going && openRecap({ ...going, title });
  return (
    <CommandDialog
      title={going ? "End the game session" : "Start a game session"}
      submit={going ? "End it" : "Start"}
      command={going ? "session.end" : "session.start"}
      args={{ title: title.trim() }}
      done={ended}
      onClose={onClose}
    >
      <TextField label="Title" required value={title} onChange={setTitle} />
      {going && (
        <p class="muted">
          The dice are revealed for checking, and a backup is written. A fight under way stays as it is.
        </p>
      )}
    </CommandDialog>
  );
}
