// Seat tokens and the host key. Each tab stores its own token, so that one browser can hold several seats.
// The address bar names the seat but never holds its token: it is bookmarked, copied and seen on shared screens.
import { knownSeats, restoreSeats } from "./known-seats.ts";
import { readStorage, writeStorage } from "./storage.ts";

export interface Credentials {
  token?: string;
  key?: string;
  /** The address names a seat, whose token this browser may or may not have. */
  named: boolean;
}

/** A token begins with its table's id and its seat's, which are no secret. */
const publicPart = (token: string): string => token.split(".", 2).join(".");

/** The token of the seat that an address names, such as `?seat=TABLE.SEAT`, if this browser has it. */
export function tokenAt(search: string): string | undefined {
  const seat = new URLSearchParams(search).get("seat");
  const tokens = [...knownSeats().map(({ token }) => token), readStorage("session", "token")];
  return tokens.find((token) => token && publicPart(token) === seat);
}

/** Takes a link's token or key out of the address bar, before anything else is done. */
export async function readCredentials(): Promise<Credentials> {
  const link = new URLSearchParams(location.hash.slice(1));
  if (link.has("key") || link.has("token")) {
    writeStorage("session", "token", link.get("token")?.trim());
    if (link.has("key")) writeStorage("session", "key", link.get("key")?.trim());
    history.replaceState(null, "", location.pathname);
  }
  addEventListener("hashchange", () => location.reload());
  await restoreSeats();
  const read = (name: string) => link.get(name)?.trim() || readStorage("session", name);
  const named = new URLSearchParams(location.search).has("seat");
  return { token: named ? tokenAt(location.search) : read("token"), key: read("key"), named };
}

/** Points the address bar and the manifest at this seat, for a bookmark or an installed page. */
export function showAddress(token: string): void {
  const search = `?seat=${publicPart(token)}`;
  writeStorage("session", "token", token);
  if (location.search !== search) history.replaceState(null, "", search);
  document.querySelector("link[rel=manifest]")?.setAttribute("href", `/manifest.json${search}`);
}

export const seatLink = (token: string, origin = location.origin): string =>
  `${origin}/#token=${encodeURIComponent(token)}`;

export function openSeat(token: string): void {
  location.replace(seatLink(token));
}

export function goToLobby(): void {
  writeStorage("session", "token", undefined);
  history.replaceState(null, "", location.pathname);
  location.reload();
}
