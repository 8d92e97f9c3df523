import { useEffect, useState } from "preact/hooks";
import { canAct, client, Icon, type ShownCommit, showPanel } from "../kit/index.ts";
import { isPanelVisible } from "../shell/layout.ts";
import { isWorthListing, summarize } from "./event-groups.ts";
import { entryNumber, isAboutTheChange, isPending, isRevision, placedOf } from "./story.ts";

/** An amend holds an old entry, which must not sound like new play. */
export function newsOf(commit: ShownCommit): string {
  const { events } = commit;
  if (!placedOf(commit)) return summarize(events, 4);
  if (isRevision(events)) return summarize(events.filter(isAboutTheChange));
  return `#${entryNumber(commit)} is amended: ${summarize(events, 4)}`;
}

/** The newest entry: read out by screen readers, and shown on a phone while the log is out of sight. */
export function LatestEntry() {
  const [text, setText] = useState("");
  useEffect(
    () =>
      client().on(
        "commit",
        (commit) => isWorthListing(commit.events) && !isPending(commit) && setText(newsOf(commit)),
      ),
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
