import { signal } from "@preact/signals";
import { RollbookError } from "../../client/src/errors.ts";
import { openSocket, pack, socketUrl } from "../../client/src/socket.ts";
import { type ArgsOf, type Importing, runQuery } from "../kit/index.ts";
import type { Progress } from "./job.tsx";

const PIECE_BYTES = 256 * 1024;

/** A connection carries one export at a time: a second would take over the first one's pieces. */
export const downloading = signal(false);

export async function download(args: ArgsOf<"export.start">, progress: Progress): Promise<File> {
  downloading.value = true;
  try {
    const { filename } = await runQuery("export.start", args);
    const parts: Blob[] = []; // The browser may keep blobs on disk, unlike strings.
    for (;;) {
      const { text, percent, last } = await runQuery("export.next", {});
      parts.push(new Blob([text]));
      progress(percent / 100);
      if (last) return new File(parts, filename);
    }
  } finally {
    downloading.value = false;
  }
}

async function base64Of(piece: Blob): Promise<string> {
  return btoa(
    Array.from(new Uint8Array(await piece.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
  );
}

/** Imports on a separate connection, whose closing discards an unfinished import. Returns the GM's token. */
export async function upload(key: string, file: Blob, progress: Progress): Promise<string> {
  let waiting: { resolve(step?: Importing): void; reject(fault: Error): void };
  let ended: Error | undefined;
  const next = () =>
    new Promise<Importing | undefined>((resolve, reject) => {
      waiting = { resolve, reject };
      if (ended) reject(ended);
    });
  const opened = next();
  const socket = openSocket(socketUrl(location.href), {
    opened: () => waiting.resolve(),
    received: (frame) => {
      if (frame.type === "error") waiting.reject(new RollbookError(frame));
      if (frame.type === "result") waiting.resolve(frame.result as unknown as Importing);
    },
    lost: () => {
      ended = new Error("The connection was lost before the import was done: try again");
      waiting.reject(ended);
    },
  });
  const call = (name: string, args: object) => {
    socket.send(pack({ type: "host", id: name, key, name, args }));
    return next();
  };
  try {
    await opened;
    await call("import.start", { size: file.size });
    for (let at = 0; ; at += PIECE_BYTES) {
      const step = await call("import.next", { data: await base64Of(file.slice(at, at + PIECE_BYTES)) });
      if (step?.token) return step.token;
      progress((step?.percent ?? 0) / 100);
    }
  } finally {
    socket.close();
  }
}
