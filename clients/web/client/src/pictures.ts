// Uploading and fetching pictures, a piece at a time.
import type { ArgsOf, ProgressListener, QueryName, ResultOf } from "./calls.ts";
import { RollbookError } from "./errors.ts";
import type { PictureUploaded } from "./protocol.ts";
import type { Table } from "./table.ts";

const PIECE_BYTES = 256 * 1024;
const ATTEMPTS = 3;

export interface UploadOptions {
  /** Keep it small. */
  portrait?: boolean;
  onProgress?: ProgressListener;
}

/** A connection carries one upload at a time. */
const lastUpload = new WeakMap<Table, Promise<unknown>>();

async function patiently<N extends QueryName>(table: Table, name: N, args: ArgsOf<N>): Promise<ResultOf<N>> {
  for (;;) {
    try {
      return await table.query(name, args);
    } catch (fault) {
      if (!(fault instanceof RollbookError) || fault.waitMs === undefined) throw fault;
      await new Promise((resolve) => setTimeout(resolve, fault.waitMs));
    }
  }
}

async function base64Of(piece: Blob): Promise<string> {
  const bytes = new Uint8Array(await piece.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

async function upload(table: Table, file: Blob, options: UploadOptions): Promise<PictureUploaded> {
  await patiently(table, "picture.start", { size: file.size, portrait: options.portrait ?? false });
  for (let sent = 0; ; sent += PIECE_BYTES) {
    options.onProgress?.(Math.min(99, Math.floor((100 * sent) / file.size)));
    const data = await base64Of(file.slice(sent, sent + PIECE_BYTES));
    const { done } = await patiently(table, "picture.next", { data });
    if (done) return done;
  }
}

/** Stores a PNG, JPEG or WebP at the table. It starts again if the connection is lost on the way. */
export function uploadPicture(
  table: Table,
  file: Blob,
  options: UploadOptions = {},
): Promise<PictureUploaded> {
  const attempt = (left: number): Promise<PictureUploaded> =>
    upload(table, file, options).catch((fault) => {
      if (fault.code !== "not_found" || left === 1) throw fault;
      return attempt(left - 1);
    });
  const start = () => attempt(ATTEMPTS);
  const done = (lastUpload.get(table) ?? Promise.resolve()).then(start, start);
  lastUpload.set(table, done);
  return done;
}

/** A WebP that this seat may see: now, or in its view `at` a commit. */
export async function fetchPicture(table: Table, picture: string, at?: number): Promise<Blob> {
  const parts: BlobPart[] = [];
  for (;;) {
    const { data, pieces } = await patiently(table, "picture.read", { picture, piece: parts.length, at });
    parts.push(Uint8Array.from(atob(data), (character) => character.charCodeAt(0)));
    if (parts.length === pieces) return new Blob(parts, { type: "image/webp" });
  }
}
