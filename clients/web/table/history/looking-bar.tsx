import { Button, client, head, looking, Notice, openDialog, Refusal, seatName } from "../kit/index.ts";
import { openRewind } from "./changing.tsx";
import { lookAt, lookingFault, playing, stopLooking, togglePlaying, wanted } from "./looking.ts";
import { ForkDialog } from "./marking.tsx";

export function LookingBar() {
  const fault = <Refusal of={{ error: lookingFault.value }} />;
  if (!looking.value) return fault;
  const { at, seat, view } = looking.value;
  const position = wanted.value.at ?? head.value;
  const fromNow = (open: () => void) => () => {
    stopLooking();
    open();
  };
  return (
    <div class="looking">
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
            <Button small icon="back" label="One entry back" onClick={() => lookAt(position - 1)} />
            <Button
              small
              icon={playing.value ? "pause" : "play"}
              label={playing.value ? "Pause" : "Play"}
              onClick={togglePlaying}
            />
            <Button small icon="forward" label="One entry on" onClick={() => lookAt(position + 1)} />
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
        <Button small kind="primary" onClick={stopLooking}>
          {at === undefined ? "Back to my seat" : "Back to now"}
        </Button>
        {fault}
      </Notice>
    </div>
  );
}
