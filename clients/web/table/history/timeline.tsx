import { useState } from "preact/hooks";
import {
  act,
  Button,
  canAct,
  head,
  Icon,
  isGm,
  liveView,
  Menu,
  openDialog,
  Refusal,
  Section,
  Select,
} from "../kit/index.ts";
import { BookmarkDialog, ForkDialog } from "./bookmark-and-fork.tsx";
import { CorrectDialog } from "./correct.tsx";
import { type TimelineMark, useTimelineMarks } from "./timeline-marks.ts";
import { openRewind } from "./undo-redo-rewind.tsx";
import { playing, requestedView, togglePlaying, viewAt } from "./view-override.ts";

const ICONS = { session: "book", encounter: "swords", round: "clock", bookmark: "bookmark" } as const;

export function History() {
  return (
    <>
      <Timeline />
      {isGm.value && <Tools />}
    </>
  );
}

/** The log's ranges, split at the start of each game session. The last range has no end. */
function sessionRanges() {
  const { sessions } = liveView.value;
  const starts = [
    { first: 1, name: sessions.length ? "Before the first session" : "From the start" },
    ...sessions.map(({ start, number, title }) => ({ first: start, name: `${number}. ${title}` })),
  ];
  return starts.map((range, place) => {
    const next = starts[place + 1];
    return { ...range, last: next && next.first - 1 };
  });
}

function Timeline() {
  const [chosen, setChosen] = useState<number>();
  const all = sessionRanges();
  const at = requestedView.value.at;
  const { first = 1, last } = all.findLast((each) => each.first <= (at ?? chosen ?? head.value)) ?? {};
  const { marks: logged, error } = useTimelineMarks(first, last);
  // In the last range, the slider's far end is the present.
  const end = last ?? head.value + 1;
  const bookmarks = Object.entries(liveView.value.bookmarks ?? {}).map(
    ([name, seq]): TimelineMark => ({ seq, name, kind: "bookmark" }),
  );
  const marks = [...logged, ...bookmarks]
    .filter(({ seq }) => seq >= first && seq <= end)
    .sort((a, b) => a.seq - b.seq);
  const here = at === undefined ? undefined : marks.findLast(({ seq }) => seq <= at);
  const choose = (start: string) => {
    setChosen(Number(start));
    if (at !== undefined) viewAt(Number(start));
  };
  const replay = () => {
    viewAt(first);
    if (!playing.value) togglePlaying();
  };
  return (
    <Section
      title="Timeline"
      actions={
        <Button small icon="play" onClick={replay}>
          Play it through
        </Button>
      }
    >
      {all.length > 1 && (
        <Select
          label="Game session"
          bare
          options={all.map((each) => [`${each.first}`, each.name] as const)}
          value={`${first}`}
          onChange={choose}
        />
      )}
      <div class="scrubber">
        <div class="ticks">
          {marks.map(({ seq, kind, name }) => (
            <span
              key={`${seq} ${name}`}
              class={`tick-${kind}`}
              style={{ left: `${(100 * (seq - first)) / (end - first || 1)}%` }}
            />
          ))}
        </div>
        <input
          type="range"
          aria-label="Point in the log"
          aria-valuetext={at === undefined ? "Now" : `Entry ${at}${here ? `, ${here.name}` : ""}`}
          min={first}
          max={end}
          value={at ?? end}
          onInput={(event) => viewAt(event.currentTarget.valueAsNumber)}
        />
        <p class="hint">
          <span>#{first}</span>
          <span>Drag to look back</span>
          <span>{last ? `#${last}` : "Now"}</span>
        </p>
      </div>
      <Refusal of={{ error }} />
      <ol class="marks">
        {marks.map((mark) => (
          <MarkRow key={`${mark.seq} ${mark.kind} ${mark.name}`} mark={mark} current={mark === here} />
        ))}
      </ol>
    </Section>
  );
}

function MarkRow({ mark: { seq, kind, name }, current }: { mark: TimelineMark; current: boolean }) {
  return (
    <li class={`mark-${kind}`}>
      <button type="button" aria-current={current || undefined} onClick={() => viewAt(seq)}>
        <Icon name={ICONS[kind]} />
        <span class="grow">{name}</span>
        <span class="hint">#{seq}</span>
      </button>
      {isGm.value && (
        <Menu
          small
          label={`Actions for ${name}`}
          disabled={!canAct.value}
          items={[
            {
              label: "Rewind to here…",
              icon: "rewind",
              onSelect: () => openRewind(kind === "bookmark" ? { bookmark: name } : { to: seq }),
            },
            {
              label: "Fork here…",
              icon: "fork",
              onSelect: () => openDialog((close) => <ForkDialog at={seq} onClose={close} />),
            },
            kind === "bookmark" && {
              label: "Remove the bookmark",
              icon: "trash",
              onSelect: () => act("bookmark.remove", { name }),
            },
          ]}
        />
      )}
    </li>
  );
}

function Tools() {
  const disabled = !canAct.value;
  return (
    <Section title="Second thoughts">
      {liveView.value.encounter && (
        <div class="stack tight">
          <p class="hint">Rewind to the start of</p>
          <div class="row">
            {(["turn", "round", "encounter"] as const).map((start_of) => (
              <Button key={start_of} small disabled={disabled} onClick={() => openRewind({ start_of })}>
                This {start_of}
              </Button>
            ))}
          </div>
        </div>
      )}
      <div class="row">
        <Button
          small
          icon="heart"
          disabled={disabled}
          onClick={() => openDialog((close) => <CorrectDialog onClose={close} />)}
        >
          Correct a value
        </Button>
        <Button
          small
          icon="bookmark"
          disabled={disabled}
          onClick={() => openDialog((close) => <BookmarkDialog onClose={close} />)}
        >
          Bookmark
        </Button>
        <Button
          small
          icon="fork"
          disabled={disabled}
          onClick={() => openDialog((close) => <ForkDialog onClose={close} />)}
        >
          Fork
        </Button>
      </div>
      <p class="hint">
        To undo, amend or move one thing, press its number in the log. Nothing is ever deleted.
      </p>
    </Section>
  );
}
