import {
  Button,
  CommandButton,
  canAct,
  Dialog,
  Icon,
  openDialog,
  Refusal,
  useAction,
  view,
} from "../kit/index.ts";
import { Portrait } from "./portrait.tsx";
import { openStoredPictures } from "./stored.tsx";
import { PictureButton } from "./upload.tsx";
import { pictureUrl } from "./urls.ts";

function PortraitDialog({ character, onClose }: { character: string; onClose(): void }) {
  const action = useAction();
  const who = view.value.characters[character];
  if (!who) return null;
  const url = pictureUrl(who.portrait);
  return (
    <Dialog title={`Portrait of ${who.name}`} onClose={onClose}>
      {url && <img class="portrait-whole" src={url} alt={who.name} />}
      {who.sheet && canAct.value && (
        <>
          <div class="row">
            <PictureButton
              label="Choose a picture"
              portrait
              onPicture={({ picture }) =>
                action.run("character.portrait", { character, picture }, { done: onClose })
              }
            />
            {who.portrait && (
              <CommandButton command="character.portrait" args={{ character }} done={onClose}>
                Take it away
              </CommandButton>
            )}
            <Button kind="quiet" onClick={openStoredPictures}>
              Free up room…
            </Button>
          </div>
          <Refusal of={action} />
          <p class="hint">
            PNG, JPEG or WebP. Whoever can see {who.name} sees it. A photo's place and date are left out.
          </p>
        </>
      )}
    </Dialog>
  );
}

export function openPortrait(character: string): void {
  openDialog((close) => <PortraitDialog character={character} onClose={close} />);
}

/** A portrait that opens larger. With `inviting`, a character who has none gets a place to tap. */
export function PortraitButton({
  who,
  inviting,
}: {
  who: { id: string; name: string; portrait?: string };
  inviting?: boolean;
}) {
  const shown = pictureUrl(who.portrait);
  if (!shown && !(inviting && canAct.value)) return null;
  return (
    <button
      type="button"
      class={`portrait-button${shown ? "" : " blank no-print"}`}
      aria-label={shown ? "Show the portrait" : "Add a portrait"}
      title={shown ? undefined : "Add a portrait"}
      onClick={() => openPortrait(who.id)}
    >
      {shown ? <Portrait who={who} /> : <Icon name="person" />}
    </button>
  );
}
