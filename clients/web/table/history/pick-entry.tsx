import { useState } from "preact/hooks";
import { client, type LoggedCommit, Refusal, Select, TextField, useFetched } from "../kit/index.ts";
import { summarize } from "../log/event-groups.ts";
import { byPlace, entryNumber, happensAt, isAboutTheChange } from "../log/story.ts";
import { fetchStory } from "./story-queries.ts";

const LISTED = 200;
const LABEL_LENGTH = 80;

function labelOf(commit: LoggedCommit): string {
  const text = summarize(
    commit.events.filter((event) => !isAboutTheChange(event)),
    1,
  );
  return `#${entryNumber(commit)} ${text.length > LABEL_LENGTH ? `${text.slice(0, LABEL_LENGTH)}…` : text}`;
}

/** Any entry earlier than this one: the nearest from a list, or any other by its number. */
export function PickEntry(props: {
  earlierThan?: LoggedCommit;
  value?: number;
  onChange(entry?: number): void;
}) {
  const { earlierThan, value, onChange } = props;
  const [typed, setTyped] = useState("");
  const story = useFetched(() =>
    fetchStory({ last: earlierThan ? happensAt(earlierThan) : client().seq }, LISTED),
  );
  const options = (story.result ?? [])
    .filter((each) => each.game && (!earlierThan || byPlace(each, earlierThan) < 0))
    .map((each) => [`${entryNumber(each)}`, labelOf(each)] as const)
    .reverse();
  const choose = (text: string) => {
    setTyped(text);
    onChange(Number(/^\s*#?(\d{1,9})\s*$/.exec(text)?.[1]) || undefined);
  };
  return (
    <>
      <Select
        label="Just before"
        options={[["", "Choose an entry…"], ...options]}
        value={options.some(([number]) => number === `${value}`) ? `${value}` : ""}
        onChange={choose}
      />
      {story.result?.length === LISTED && (
        <TextField label="Or the number of an older one" value={typed} onChange={choose} />
      )}
      <Refusal of={story} />
    </>
  );
}
