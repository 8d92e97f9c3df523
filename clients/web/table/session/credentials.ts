// Seat tokens and the host key. Each tab stores its own token, so that one browser can hold several seats.
import { readStorage, writeStorage } from "./storage.ts";

/** A seat that this browser has held, so that closing the tab does not lose it. */
export interface KnownSeat {
  token: string;
  id: string;
  table: string;
  name: string;
}

const KNOWN_SEATS = 12;

/** Takes a link's token or key out of the address bar, where it would be seen or shared by accident. */
export function readCredentials(): { token?: string; key?: string } {
  const link = new URLSearchParams(location.hash.slice(1));
  if (link.has("key") || link.has("token")) {
    writeStorage("session", "token", link.get("token")?.trim());
    if (link.has("key")) writeStorage("session", "key", link.get("key")?.trim());
    history.replaceState(null, "", location.pathname);
  }
  addEventListener("hashchange", () => location.reload());
  const read = (name: string) => link.get(name)?.trim() || readStorage("session", name);
  return { token: read("token"), key: read("key") };
}

export const seatLink = (token: string, origin = location.origin): string =>
  `${origin}/#token=${encodeURIComponent(token)}`;

export function openSeat(token: string): void {
  location.replace(seatLink(token));
}

export function goToLobby(): void {
  writeStorage("session", "token", undefined);
  location.reload();
}

export function knownSeats(): KnownSeat[] {
  try {
    return [...JSON.parse(readStorage("local", "seats") ?? "[]")];
  } catch {
    return [];
  }
}

export function saveSeat(seat: KnownSeat): void {
  const others = knownSeats().filter(({ id }) => id !== seat.id);
  writeStorage("local", "seats", JSON.stringify([seat, ...others].slice(0, KNOWN_SEATS)));
}

export function forgetSeats(matches: (seat: KnownSeat) => boolean): void {
  writeStorage("local", "seats", JSON.stringify(knownSeats().filter((seat) => !matches(seat))));
}
