import { Button, client, head, Notice, openDialog, Refusal, seatName, viewOverride } from "../kit/index.ts";
import { ForkDialog } from "./bookmark-and-fork.tsx";
import { openRewind } from "./undo-redo-rewind.tsx";
import {
  playing,
  requestedView,
  returnToLiveView,
  togglePlaying,
  viewAt,
  viewError,
} from "./view-override.ts";

export function ViewOverrideBar() {
  const fault = <Refusal of={{ error: viewError.value }} />;
  if (!viewOverride.value) return fault;
  const { at, seat, view } = viewOverride.value;
  const position = requestedView.value.at ?? head.value;
  const fromNow = (open: () => void) => () => {
    returnToLiveView();
    open();
  };
  return (
    <div class="view-override">
      <Notice tone={at === undefined ? "secret" : "gold"} icon={at === undefined ? "eye" : "history"}>
        <p>
          <b>
            {at === undefined ? "The table" : `The past, at #${at}`}
            {seat && ` as ${seatName(seat)} sees it`}
          </b>
          {at !== undefined && view.encounter && ` · round ${view.encounter.round}`}
          <span class="wide-only"> · You are only looking, and nobody else is affected.</span>
        </p>
        {at !== undefined && (
          <div class="row transport">
            <Button small icon="back" label="One entry back" onClick={() => viewAt(position - 1)} />
            <Button
              small
              icon={playing.value ? "pause" : "play"}
              label={playing.value ? "Pause" : "Play"}
              onClick={togglePlaying}
            />
            <Button small icon="forward" label="One entry on" onClick={() => viewAt(position + 1)} />
          </div>
        )}
        {at !== undefined && client().role === "gm" && (
          <>
            <Button small onClick={fromNow(() => openRewind({ to: at }))}>
              Rewind to here
            </Button>
            <Button
              small
              onClick={fromNow(() => openDialog((close) => <ForkDialog at={at} onClose={close} />))}
            >
              Fork here
            </Button>
          </>
        )}
        <Button small kind="primary" onClick={returnToLiveView}>
          {at === undefined ? "Back to my seat" : "Back to now"}
        </Button>
        {fault}
      </Notice>
    </div>
  );
}
