// The seats that this browser has held, so that closing a tab does not lose one. Safari erases local storage
// after a week without a visit, so there is a spare copy in a cookie that the server sets and hands back.
import { signal } from "@preact/signals";
import { readStorage, writeStorage } from "./storage.ts";

export interface KnownSeat {
  token: string;
  /** The table's id and the seat's, with a space between. */
  id: string;
  table: string;
  name: string;
}

/** A seat, with the newest hash that this browser saw at its table. */
type SpareSeat = KnownSeat & { hash?: string };

const KNOWN_SEATS = 12;
const COOKIE_BYTES = 3_800;
const TIMEOUT_MS = 5_000;
const HASH_DELAY_MS = 30_000;

export const tableOf = ({ id }: { id: string }): string => id.split(" ")[0] ?? "";
export const hashesKey = (table: string): string => `hashes.${table}`;

const changes = signal(0);

/** A component that calls this is drawn again when they change. */
export function knownSeats(): KnownSeat[] {
  void changes.value;
  try {
    return [...JSON.parse(readStorage("local", "seats") ?? "[]")];
  } catch {
    return [];
  }
}

function store(seats: KnownSeat[]): void {
  writeStorage("local", "seats", JSON.stringify(seats.slice(0, KNOWN_SEATS)));
  changes.value++;
}

export function saveSeat(seat: KnownSeat): void {
  store([seat, ...knownSeats().filter(({ id }) => id !== seat.id)]);
  saveSpare();
}

export function forgetSeats(matches: (seat: KnownSeat) => boolean): void {
  store(knownSeats().filter((seat) => !matches(seat)));
  saveSpare();
}

const toBase64 = (text: string) => btoa(String.fromCharCode(...new TextEncoder().encode(text)));
const fromBase64 = (text: string) =>
  new TextDecoder().decode(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)));

function askServer(header: string, init: RequestInit): Promise<Response> {
  const url = location.protocol === "https:" ? "/seats?https" : "/seats";
  return fetch(url, { headers: { "Rollbook-Seats": header }, ...init });
}

/** False while the cookie may hold seats that local storage lacks. It is not overwritten until then. */
let restored = false;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Brings back the spare copy, if local storage has been erased. */
export async function restoreSeats(): Promise<void> {
  if (readStorage("local", "seats") === undefined) writeStorage("local", "erased", "yes");
  if (readStorage("local", "erased")) {
    try {
      const response = await askServer("?", { signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (!response.ok) return;
      adopt(await response.text());
    } catch {
      return; // The next visit tries again.
    }
    writeStorage("local", "erased", undefined);
  }
  restored = true;
  document.addEventListener("visibilitychange", () => timer && saveSpare());
  addEventListener("pagehide", () => timer && saveSpare());
}

function adopt(cookie: string): void {
  const seats = knownSeats();
  try {
    for (const { hash, ...seat } of JSON.parse(fromBase64(cookie)) as SpareSeat[]) {
      if (!seats.some(({ id }) => id === seat.id)) seats.push(seat);
      const key = hashesKey(tableOf(seat));
      if (!readStorage("local", key)) writeStorage("local", key, hash);
    }
  } catch {} // There is no cookie, or none that can be read.
  store(seats);
}

/** Keeps as many of the latest seats as fit. It outlives the page, which may be about to unload. */
function saveSpare(): void {
  clearTimeout(timer);
  timer = undefined;
  if (!restored) return;
  const newestHash = (seat: KnownSeat) =>
    readStorage("local", hashesKey(tableOf(seat)))
      ?.split(",")
      .at(-1);
  const seats: SpareSeat[] = knownSeats().map((seat) => ({ ...seat, hash: newestHash(seat) }));
  const text = () => (seats.length > 0 ? toBase64(JSON.stringify(seats)) : "");
  while (text().length > COOKIE_BYTES) seats.pop();
  askServer(text(), { keepalive: true }).catch(saveSpareSoon);
}

/** For a new hash, which every commit brings. It is saved at once if the page is left. */
export function saveSpareSoon(): void {
  timer ??= setTimeout(saveSpare, HASH_DELAY_MS);
}
