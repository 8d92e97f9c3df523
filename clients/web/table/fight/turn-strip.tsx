import { type EncounterView, isGm, view } from "../kit/index.ts";
import { Face } from "../map/tokens.tsx";
import { characterById, isMine } from "../play/characters/lookup.ts";
import { upcoming } from "../play/encounter/upcoming.ts";

const FACES_SHOWN = 7;

/** Whose turn it is, and who is next. */
export function TurnStrip({ encounter }: { encounter: EncounterView }) {
  const who = characterById(encounter.acting);
  const mine = who && !isGm.value && isMine(who);
  const next = upcoming(view.value);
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
