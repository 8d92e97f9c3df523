import { askFirst } from "../kit/index.ts";
import { forgetDrafts } from "../session/drafts.ts";
import { forgetSeats, type KnownSeat } from "../session/known-seats.ts";

export function askToForget({ id, table, name }: Omit<KnownSeat, "token">, then?: () => void): void {
  const title = `Forget ${name}'s seat at ${table}?`;
  const text = "This browser forgets the link, and any unsent drafts. To come back you need the link again.";
  askFirst({ title, text, verb: "Forget it" }, () => {
    forgetSeats((known) => known.id === id);
    forgetDrafts(id);
    then?.();
  });
}
