import { Icon } from "./icon.tsx";

/**
 * A button that asks for a file. The same file may be chosen again after mending it. It takes any kind, since
 * iOS greys out a file whose ending it does not know, such as `.toml`, even when `accept` lists it.
 */
export function FileButton(props: { label: string; disabled?: boolean; onFile(file: File): void }) {
  return (
    <label class="button plain file">
      <Icon name="upload" />
      {props.label}
      <input
        type="file"
        class="unseen"
        disabled={props.disabled}
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          if (file) props.onFile(file);
          input.value = "";
        }}
      />
    </label>
  );
}

/** Decodes a text file as UTF-8, as UTF-16 if it has a byte order mark, or else as Windows-1252. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** The server's limit for a pack or a character file, as UTF-8. */
const DOCUMENT_KIB = 256;

/** The text of a pack or a character file. It rejects one that the server would refuse for its size. */
export async function documentText(file: File): Promise<string> {
  const limit = DOCUMENT_KIB * 1024;
  // UTF-16 takes up to twice the room, and two bytes for its mark.
  const text = file.size <= 2 * limit + 2 ? await textOf(file) : undefined;
  if (text !== undefined && new Blob([text]).size <= limit) return text;
  throw new Error(`${file.name} is too large: a file may be at most ${DOCUMENT_KIB} KiB`);
}

export function saveFile(name: string, ...parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
