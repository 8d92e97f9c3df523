import { useEffect, useState } from "preact/hooks";
import { canAct, client, Icon, showPanel } from "../kit/index.ts";
import { isPanelVisible } from "../shell/layout.ts";
import { summarize } from "./event-groups.ts";

/** The newest entry: read out by screen readers, and shown on a phone while the log is out of sight. */
export function LatestEntry() {
  const [text, setText] = useState("");
  useEffect(
    () => client().on("commit", ({ events }) => events.length > 0 && setText(summarize(events, 4))),
    [],
  );
  const shown = text && canAct.value && !isPanelVisible("Log");
  // CSS draws the text from an attribute, so that a search of the page matches only the log's copy.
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
