// What the table is waiting for from this seat. It follows the live view, so an undo can change it too.
import { computed } from "@preact/signals";
import { type CharacterView, client, liveView, seated } from "../kit/index.ts";
import { upcoming } from "../play/encounter/upcoming.ts";

export interface Waiting {
  /** It differs from one wait to the next, also where the words do not. */
  key: string;
  words: string;
  urgent: boolean;
}

function isMine(who: CharacterView | undefined): boolean {
  const player = who?.borrower ?? who?.owner;
  return !!who && (player ? player === client().seat : client().role === "gm");
}

function find(): Waiting | undefined {
  const { encounter, characters } = liveView.value;
  const gm = client().role === "gm";
  const call = gm
    ? undefined
    : Object.values(characters)
        .filter(isMine)
        .flatMap(({ calls }) => calls)[0];
  if (call) return { key: call.id, words: `Roll ${call.about}`, urgent: true };
  if (!encounter?.acting) return undefined;
  const { acting, round } = encounter;
  if (isMine(characters[acting])) return { key: `${round} ${acting}`, words: "Your turn", urgent: true };
  const mineIsNext = !gm && isMine(upcoming(liveView.value)[0]);
  return mineIsNext ? { key: "next", words: "You are next", urgent: false } : undefined;
}

export const waiting = computed(() => (seated.value ? find() : undefined));
