import { useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import {
  Button,
  Dialog,
  Field,
  Notice,
  openDialog,
  Refusal,
  Select,
  seatName,
  useQueryOnce,
  view,
} from "../kit/index.ts";
import { seatLink } from "../session/credentials.ts";

const ON_THIS_MACHINE = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

export const isOnThisMachine = (): boolean => ON_THIS_MACHINE.test(location.hostname);

export function openLink(seat: string): void {
  openDialog((close) => <LinkDialog seat={seat} onClose={close} />);
}

function LinkDialog({ seat, onClose }: { seat: string; onClose(): void }) {
  // An address that means "this machine" is no use to anyone else, so the server is asked for its others.
  const local = isOnThisMachine();
  const addresses = useQueryOnce("addresses", local ? {} : undefined);
  const invitation = useQueryOnce("seat.link", { seat });
  const [chosen, setChosen] = useState<string>();
  const urls = addresses.result?.urls ?? [];
  const origin = chosen ?? urls[0];
  const token = addresses.loading ? undefined : invitation.result?.token;
  const localOnly = local && !origin;
  return (
    <Dialog title={`${seatName(seat)}'s link`} onClose={onClose}>
      <Refusal of={invitation.error ? invitation : addresses} />
      {token && (
        <>
          {localOnly ? (
            <Notice icon="alert">
              <p>
                This server listens only on this computer, so the link works only here. To let friends in,
                start it again with <code>--host 0.0.0.0</code> for your own network, or <code>--share</code>{" "}
                for anywhere.
              </p>
            </Notice>
          ) : (
            <QrCode text={seatLink(token, origin)} />
          )}
          {urls.length > 1 && (
            <Select
              label="Address"
              hint="Choose the one on your friends' network."
              options={urls}
              value={origin ?? ""}
              onChange={setChosen}
            />
          )}
          <Copyable
            link={seatLink(token, origin)}
            here={seatLink(token)}
            hint={`Whoever has it sits down as ${seatName(seat)}, so send it to them alone.`}
          />
          {view.value.seats[seat]?.role === "spectator" && (
            <p class="hint">
              For a stream, give OBS{" "}
              <a href={seatLink(token, `${location.origin}/overlay`)} target="_blank" rel="noreferrer">
                this seat's overlay
              </a>{" "}
              as a browser source.
            </p>
          )}
        </>
      )}
    </Dialog>
  );
}

export function Copyable({ link, here, hint }: { link: string; here?: string; hint: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = () => {
    input.current?.select();
    // Over plain http there is no clipboard API.
    if (document.execCommand("copy")) setCopied(link);
  };
  return (
    <>
      <Field label="Link" hint={hint}>
        {(id) => (
          <input
            ref={input}
            id={id}
            readOnly
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
        )}
      </Field>
      <div class="row">
        <Button kind="primary" icon={copied === link ? "check" : "copy"} onClick={copy}>
          {copied === link ? "Copied" : "Copy"}
        </Button>
        {here && (
          <a class="button plain" href={here} target="_blank" rel="noreferrer">
            Open in a new tab
          </a>
        )}
      </div>
    </>
  );
}

export function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <path d={squares.join("")} />
    </svg>
  );
}
