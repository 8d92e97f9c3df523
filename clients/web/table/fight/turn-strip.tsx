import { type EncounterView, isGm } from "../kit/index.ts";
import { Face } from "../map/tokens.tsx";
import {
  type Character,
  characterById,
  charactersById,
  isHelpless,
  isMine,
} from "../play/characters/lookup.ts";

const FACES_SHOWN = 7;

/** Those who can act, in the order that they will: the rest of this round, and then the next. */
export function upcoming({ order, acting, done, in_wait = [] }: EncounterView): Character[] {
  const waiting = order.filter((id) => !done.includes(id) && id !== acting);
  const later = order.filter((id) => done.includes(id) && id !== acting);
  return charactersById([...waiting, ...later]).filter(
    (who) => !isHelpless(who) && !in_wait.includes(who.id),
  );
}

/** Whose turn it is, and who is next. */
export function TurnStrip({ encounter }: { encounter: EncounterView }) {
  const who = characterById(encounter.acting);
  const mine = who && !isGm.value && isMine(who);
  const next = upcoming(encounter);
  return (
    <>
      {who && <Face who={who} />}
      <div class={`grow${mine ? " mine" : ""}`}>
        <h2>
          {mine
            ? "Your turn"
            : who
              ? `${who.name}'s turn`
              : isGm.value
                ? "Nobody can act"
                : "Waiting for the GM"}
        </h2>
        <p class="hint">
          Round {encounter.round}
          {next[0] && ` · Next: ${next[0].name}`}
        </p>
      </div>
      <div class="upcoming">
        {next.slice(0, FACES_SHOWN).map((each) => (
          <span key={each.id} title={each.name}>
            <Face who={each} />
          </span>
        ))}
      </div>
    </>
  );
}
