// Turns a picture's hash into an address that an image can show. Each is fetched once.
import { type Signal, signal } from "@preact/signals";
import { fetchPicture } from "../../client/src/index.ts";
import { client, viewOverride } from "../session/session.ts";

const AGAIN_MS = 5_000;
/** The server answers a connection in order, so a crowd of pictures would hold up this seat's commands. */
const AT_ONCE = 3;

interface Fetched {
  url: Signal<string | undefined>;
  busy: boolean;
  /** The commit that was last looked back to, and when, if that did not bring the picture. */
  failed?: { at: number | undefined; time: number };
}

const fetched = new Map<string, Fetched>();
const queues = Array.from({ length: AT_ONCE }, () => Promise.resolve());

async function load(picture: string, entry: Fetched): Promise<void> {
  const at = viewOverride.peek()?.at;
  try {
    entry.url.value = URL.createObjectURL(await fetchPicture(client(), picture, at));
  } catch {
    entry.failed = { at, time: Date.now() };
  }
  entry.busy = false;
  if (!entry.url.peek() && at !== viewOverride.peek()?.at) pictureUrl(picture);
}

/** Call it while rendering, which is done again when the picture arrives. One that is gone stays undefined. */
export function pictureUrl(picture: string | null | undefined): string | undefined {
  if (!picture) return undefined;
  const entry = fetched.get(picture) ?? { url: signal(), busy: false };
  fetched.set(picture, entry);
  const { failed, url } = entry;
  const due = !failed || failed.at !== viewOverride.peek()?.at || Date.now() > failed.time + AGAIN_MS;
  if (!url.value && !entry.busy && due) {
    entry.busy = true;
    queues.push((queues.shift() as Promise<void>).then(() => load(picture, entry)));
  }
  return url.value;
}

/** Stop showing a picture that has been removed. */
export function dropPicture(picture: string): void {
  const url = fetched.get(picture)?.url;
  if (!url?.peek()) return;
  URL.revokeObjectURL(url.peek() as string);
  url.value = undefined;
}

/** Fetch a picture that has just been uploaded, even if it was missing a moment ago. */
export function expectPicture(picture: string): void {
  const entry = fetched.get(picture);
  if (entry) entry.failed = undefined;
  pictureUrl(picture);
}
