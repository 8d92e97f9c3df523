import { useEffect, useState } from "preact/hooks";
import {
  Button,
  CommandButton,
  CommandDialog,
  canAct,
  client,
  isGm,
  Notice,
  openDialog,
  Refusal,
  type RequestView,
  seatName,
  TextField,
  useAction,
  useQuery,
  view,
} from "../kit/index.ts";
import { summarize } from "../log/event-groups.ts";
import type { Row } from "../log/rows.ts";
import { Forecast } from "../play/checks/forecast.tsx";
import { merged } from "../play/form.tsx";
import { screens } from "../play/screens.ts";
import { ChangeDialog } from "./change-dialog.tsx";
import type { Form } from "./change-entry.tsx";

/** Requests that await the GM's approval. A player sees only their own. */
export function Requests() {
  if (!canAct.value) return null;
  return (
    <>
      {Object.entries(view.value.requests).map(([id, request]) =>
        isGm.value ? (
          <PendingRequest key={id} id={id} request={request} />
        ) : (
          <Notice key={id} tone="plain" icon="clock">
            <p>Waiting for the GM: {request.summary}</p>
            <CommandButton small command="request.decline" args={{ request: id }}>
              Take it back
            </CommandButton>
          </Notice>
        ),
      )}
    </>
  );
}

/** The GM fills in what the player could not, such as the penalty to build something. */
function TermsDialog({
  id,
  request,
  Fields,
  onClose,
}: {
  id: string;
  request: RequestView;
  Fields: Form;
  onClose(): void;
}) {
  const [terms, setTerms] = useState({});
  const args = { request: id, args: terms };
  return (
    <CommandDialog
      title={request.summary}
      submit="Approve"
      command="request.approve"
      args={args}
      rolls
      onClose={onClose}
    >
      <Fields
        args={{ ...request.args, ...terms }}
        change={(changes) => setTerms((before) => merged(before, changes))}
      />
      <Forecast command="request.approve" args={args} />
    </CommandDialog>
  );
}

/** The asker's own words, which are in the log and not the view, until they are withdrawn. */
function useWordsOf({ seq }: RequestView): string | undefined {
  const logged = useQuery("log", { after: seq - 1, limit: 1 }).result?.commits[0];
  const [withdrawn, setWithdrawn] = useState(false);
  useEffect(
    () =>
      client().on("commit", ({ events }) => {
        if (events.some((event) => event.type === "TextWithdrawn" && event.seq === seq)) setWithdrawn(true);
      }),
    [seq],
  );
  return withdrawn ? undefined : logged?.events.find((event) => event.type === "RequestMade")?.words;
}

function PendingRequest({ id, request }: { id: string; request: RequestView }) {
  const action = useAction();
  const asker = seatName(request.seat);
  const why = useWordsOf(request);
  const review = () =>
    openDialog((close) => (
      <ChangeDialog
        title={`${asker}'s request`}
        verb="Approve"
        command="request.approve"
        args={{ request: id }}
        by={request.seat}
        onClose={close}
      >
        <blockquote class="quoted">{request.summary}</blockquote>
      </ChangeDialog>
    ));
  const undoes = request.command === "undo";
  const Fields =
    undoes || request.command === "attack"
      ? undefined
      : (screens().amendForms[request.command] as Form | undefined);
  const setTerms =
    Fields && (() => openDialog((close) => <TermsDialog {...{ id, request, Fields }} onClose={close} />));
  return (
    <Notice icon="people">
      <p>
        <b>{asker} asks:</b> {request.summary} {why && <i>“{why}”</i>}
      </p>
      <div class="row">
        <Button
          small
          kind="primary"
          busy={action.busy}
          onClick={setTerms ?? (undoes ? review : () => action.run("request.approve", { request: id }))}
        >
          {setTerms ? "Set the terms" : "Approve"}
        </Button>
        {!undoes && !setTerms && (
          <Button small onClick={review}>
            Preview
          </Button>
        )}
        <Button small busy={action.busy} onClick={() => action.run("request.decline", { request: id })}>
          Decline
        </Button>
      </div>
      <Refusal of={action} />
    </Notice>
  );
}

export function AskUndoDialog({ entry, onClose }: { entry: Row; onClose(): void }) {
  const [reason, setReason] = useState("");
  return (
    <CommandDialog
      title={`Ask the GM to undo #${entry.number}`}
      submit="Ask the GM"
      command="undo.request"
      args={{ seq: entry.number, reason }}
      onClose={onClose}
    >
      <blockquote class="quoted">{summarize(entry.events)}</blockquote>
      <TextField label="Reason, if you like" value={reason} onChange={setReason} />
    </CommandDialog>
  );
}
