// The seat that this browser holds in this room. Its token stays here, and is never given to Owlbear Rodeo.
import OBR from "@owlbear-rodeo/sdk";
import { signal } from "@preact/signals";
import { join } from "../client/src/index.ts";
import { takeSeat } from "../table/session/session.ts";
import { readStorage, writeStorage } from "../table/session/storage.ts";

export const hasSeat = signal(false);

const key = () => `owlbear.seat.${OBR.room.id}`;

function connect(token: string): void {
  takeSeat(token);
  hasSeat.value = true;
}

/** A browser that blocks third-party cookies gives a frame no storage. */
export function hasStorage(): boolean {
  writeStorage("local", "owlbear.probe", "kept");
  return readStorage("local", "owlbear.probe") === "kept";
}

export function resumeSeat(): void {
  const token = readStorage("local", key());
  if (token) connect(token);
}

/** Rejects with the reason if the link opens no seat. A bare token will do. */
export async function joinBy(link: string): Promise<void> {
  const [, fragment] = link.split("#");
  const token = (fragment === undefined ? link : new URLSearchParams(fragment).get("token"))?.trim();
  if (!token) throw new Error("That is not a seat's link. One has #token= in it: ask your GM for yours.");
  (await join(location.href, token)).close();
  writeStorage("local", key(), token);
  connect(token);
}

export function leaveSeat(): void {
  writeStorage("local", key(), undefined);
  location.reload();
}
