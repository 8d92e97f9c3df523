import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { RollbookError } from "../../client/src/index.ts";
import { Button, Dialog, Refusal } from "../kit/index.ts";

/** Runs a request made with the host key, and tracks whether it is busy or has failed. */
export function useHostRequest() {
  const [state, setState] = useState<{ busy?: boolean; error?: RollbookError }>({});
  const run = (request: () => Promise<unknown>) => {
    setState({ busy: true });
    request().then(
      () => setState({}),
      (error) => setState({ error }),
    );
  };
  return { ...state, run };
}

export function HostRequestDialog(props: {
  title: string;
  submit: string;
  danger?: boolean;
  request(): Promise<void>;
  onClose(): void;
  children: ComponentChildren;
}) {
  const request = useHostRequest();
  return (
    <Dialog
      title={props.title}
      onClose={props.onClose}
      onSubmit={() => request.run(() => props.request().then(props.onClose))}
      footer={
        <>
          <Refusal of={request} />
          <Button onClick={props.onClose}>Cancel</Button>
          <Button submit kind={props.danger ? "danger" : "primary"} busy={request.busy}>
            {props.submit}
          </Button>
        </>
      }
    >
      {props.children}
    </Dialog>
  );
}
