import { useEffect, useState } from "preact/hooks";
import { canAct, client, Icon, showPanel } from "../kit/index.ts";
import { inSight } from "../shell/layout.ts";
import { gist } from "./telling.ts";

/** The newest entry: read out by screen readers, and shown on a phone while the log is out of sight. */
export function Latest() {
  const [text, setText] = useState("");
  useEffect(() => client().on("commit", ({ events }) => events.length > 0 && setText(gist(events, 4))), []);
  const shown = text && canAct.value && !inSight("Log");
  // The words are drawn from an attribute, so that finding text on the page finds only the log's own.
  return (
    <div class={shown ? "latest" : "unseen"} aria-live="polite">
      {shown ? (
        <button type="button" aria-label={text} onClick={() => showPanel("Log")}>
          <span key={text} data-text={text} />
          <Icon name="forward" />
        </button>
      ) : (
        <span key={text} data-text={canAct.value ? text : ""} />
      )}
    </div>
  );
}
