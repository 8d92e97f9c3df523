import { useState } from "preact/hooks";
import { Button, client, Dialog, openDialog, seatName } from "../kit/index.ts";
import { seatLink } from "../session/credentials.ts";
import { seatToken } from "../session/session.ts";
import { Copyable, isOnThisMachine, QrCode } from "./link.tsx";

export const openOwnLink = (): void => openDialog((close) => <OwnLink onClose={close} />);

/** The link takes a second tap, since the screen may be shared. */
function OwnLink({ onClose }: { onClose(): void }) {
  const [shown, setShown] = useState(false);
  const link = seatLink(seatToken());
  return (
    <Dialog title="Keep or move this seat" onClose={onClose}>
      <p>
        Bookmark this page, or add it to your home screen from the browser's menu. It opens your seat in this
        browser only, so its address is safe to show.
      </p>
      <p>Another device needs your link. So may Owlbear Rodeo, or an iPhone's home screen the first time.</p>
      {shown ? (
        <>
          {!isOnThisMachine() && <QrCode text={link} />}
          <Copyable link={link} hint={`Whoever has it sits down as ${seatName(client().seat)}.`} />
        </>
      ) : (
        <div class="row">
          <Button icon="eye" onClick={() => setShown(true)}>
            Show my link
          </Button>
          <span class="hint">Not while you share your screen.</span>
        </div>
      )}
    </Dialog>
  );
}
