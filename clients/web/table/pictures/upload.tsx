import "./pictures.css";
import { useState } from "preact/hooks";
import { type PictureUploaded, type UploadOptions, uploadPicture as upload } from "../../client/src/index.ts";
import { canAct, client, Icon, Refusal } from "../kit/index.ts";
import { expectPicture } from "./urls.ts";

export async function uploadPicture(file: Blob, options: UploadOptions = {}): Promise<PictureUploaded> {
  const done = await upload(client(), file, options);
  expectPicture(done.picture);
  return done;
}

/** Asks for a file and uploads it, showing how far it has come, or why it was refused. */
export function PictureButton(props: {
  label: string;
  portrait?: boolean;
  onPicture(done: PictureUploaded): void;
}) {
  const [{ percent, error }, setState] = useState<{ percent?: number; error?: Error }>({});
  const choose = async (file: File) => {
    setState({ percent: 0 });
    try {
      const onProgress = (percent: number) => setState({ percent });
      const done = await uploadPicture(file, { portrait: props.portrait, onProgress });
      setState({});
      props.onPicture(done);
    } catch (fault) {
      setState({ error: fault as Error });
    }
  };
  return (
    <>
      <label class="button plain file">
        <Icon name="upload" />
        {props.label}
        {/* Unlike a `FileButton` it names the kinds, which makes an iPhone turn a HEIC photo into a JPEG. */}
        <input
          type="file"
          class="unseen"
          accept="image/png,image/jpeg,image/webp"
          disabled={percent !== undefined || !canAct.value}
          onChange={({ currentTarget: input }) => {
            const file = input.files?.[0];
            if (file) choose(file);
            input.value = "";
          }}
        />
      </label>
      {percent !== undefined && (
        <progress class="uploading" aria-label="Uploading" max={100} value={percent} />
      )}
      <Refusal of={{ error }} />
    </>
  );
}
