// The pictures that count against this seat's quota, and removing them.
import "./pictures.css";
import { useState } from "preact/hooks";
import {
  Badge,
  Button,
  Dialog,
  Empty,
  isGm,
  openDialog,
  type PictureListed,
  Refusal,
  runQuery,
  Section,
  seatName,
  useFetched,
} from "../kit/index.ts";
import { dropPicture, pictureUrl } from "./urls.ts";

const PAGE = 12;

const sizeOf = (bytes: number) =>
  bytes < 2 ** 20 ? `${Math.round(bytes / 2 ** 10)} KiB` : `${+(bytes / 2 ** 20).toFixed(1)} MiB`;

function Stored({ each, onRemove }: { each: PictureListed; onRemove(): void }) {
  const [sure, setSure] = useState(false);
  const url = pictureUrl(each.picture);
  return (
    <li class="row">
      <span class="thumbnail">{url && <img src={url} alt="" />}</span>
      <span class="grow">
        {sizeOf(each.size)} {each.shown && <Badge>In use</Badge>}
        {isGm.value && <span class="hint">{each.players.map(seatName).join(", ")}</span>}
      </span>
      <Button small kind={sure ? "danger" : "plain"} onClick={() => (sure ? onRemove() : setSure(true))}>
        {sure ? "Remove for good" : "Remove"}
      </Button>
    </li>
  );
}

function StoredPictures({ onClose }: { onClose(): void }) {
  const [removed, setRemoved] = useState<readonly string[]>([]);
  const [error, setError] = useState<Error>();
  const [most, setMost] = useState(PAGE);
  const list = useFetched(() => runQuery("picture.list", {}), removed.length);
  const remove = (picture: string) =>
    runQuery("picture.remove", { picture }).then(() => {
      dropPicture(picture);
      setRemoved((before) => [...before, picture]);
    }, setError);
  const { pictures = [], used = 0, quota = 0 } = list.result ?? {};
  return (
    <Dialog title="Pictures" onClose={onClose}>
      <Refusal of={{ error: error ?? list.error }} />
      {list.result && (
        <p>
          {sizeOf(used)} of your {sizeOf(quota)} is used. A removed picture is gone from the past too, and
          undo does not bring it back.
        </p>
      )}
      {list.result && !pictures.length && <Empty icon="upload">No pictures have been uploaded.</Empty>}
      <ul class="stack stored-pictures">
        {pictures.slice(0, most).map((each) => (
          <Stored key={each.picture} each={each} onRemove={() => remove(each.picture)} />
        ))}
      </ul>
      {pictures.length > most && <Button onClick={() => setMost(most + PAGE)}>Show more</Button>}
    </Dialog>
  );
}

export function openStoredPictures(): void {
  openDialog((close) => <StoredPictures onClose={close} />);
}

export function PicturesSection() {
  return (
    <Section
      title="Pictures"
      actions={
        <Button small onClick={openStoredPictures}>
          Free up room…
        </Button>
      }
    >
      <p class="muted">Portraits and maps are kept with the table, up to a quota.</p>
    </Section>
  );
}
