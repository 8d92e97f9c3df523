import { useEffect, useState } from "preact/hooks";
import type { ArgsOf } from "../../client/src/index.ts";
import { canAct, head, refusedCommands, runQuery } from "../session/session.ts";
import { Button } from "./button.tsx";
import { Icon } from "./icon.tsx";

export interface Refused {
  error?: { message: string; anyway?: boolean };
  /** Send the refused command again, as the GM's override. */
  sendAnyway?(): void;
}

/** Whether the command that this refused would now be accepted. It is previewed after each later commit. */
function useMended(error?: object): boolean {
  const [mended, setMended] = useState<object>();
  const refused = error && mended !== error ? refusedCommands.get(error) : undefined;
  const at = refused && canAct.value && head.value > refused.at && head.value;
  useEffect(() => {
    if (!refused || !at) return;
    runQuery("preview", refused.command as ArgsOf<"preview">).then(
      () => setMended(error),
      () => {},
    );
  }, [refused, at]);
  return mended === error;
}

/** Why an action, a query or a preview was refused. It goes once play has mended the cause, unless `lasting`. */
export function Refusal({ of: { error, sendAnyway }, lasting }: { of: Refused; lasting?: boolean }) {
  const mended = useMended(lasting ? undefined : error);
  if (!error || (mended && !lasting)) return null;
  return (
    <div class="notice refusal tone-bad" role="alert">
      <Icon name="alert" />
      <p>{error.message}</p>
      {error.anyway && sendAnyway && (
        <Button small onClick={sendAnyway}>
          Do it anyway
        </Button>
      )}
    </div>
  );
}
