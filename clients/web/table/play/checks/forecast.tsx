import {
  type ArgsOf,
  Breakdown,
  type CommandName,
  type GameEvent,
  Notice,
  usePreview,
} from "../../kit/index.ts";

/**
 * The last target number is the most complete: a seat that may see the full sum gets it after the subtotal.
 */
const lastTarget = (events: readonly GameEvent[]) =>
  events.filter((event) => event.type === "TargetReckoned").at(-1);

const costsOf = (events: readonly GameEvent[]): string =>
  events
    .flatMap((event) => (event.type === "EffortSpent" ? `${event.amount} ${event.unit}` : []))
    .join(" and ");

/** A command's odds and cost, or why it would be refused. A GM, who may override the refusal, gets both. */
export function Forecast<N extends CommandName>({ command, args }: { command: N; args: ArgsOf<N> }) {
  const plain = usePreview(command, args);
  const forced = usePreview(command, plain.error?.anyway ? args : undefined, true);
  const events = (plain.result ?? forced.result)?.events ?? [];
  const sum = lastTarget(events);
  const cost = costsOf(events);
  const facts = [
    sum?.critical_chance ? `${sum.critical_chance}% critical` : "",
    cost && `costs ${cost}`,
  ].filter(Boolean);
  return (
    <div class="forecast stack tight" role="status" aria-label="Odds" aria-busy={plain.loading}>
      {plain.error && (
        <Notice icon="alert">
          <p>{plain.error.message}</p>
        </Notice>
      )}
      {sum ? (
        <details>
          <summary>
            <strong class="chance">{sum.chance ?? sum.total}%</strong>
            <span class="grow">
              {sum.chance == null
                ? `${sum.about}, before their defenses`
                : sum.about.replace(/^(?!to )/, "to succeed at ")}
              <span class="hint">{facts.join(" · ")}</span>
            </span>
            <span class="why">Why?</span>
          </summary>
          <Breakdown parts={sum.parts} total={sum.total} />
        </details>
      ) : (
        cost && <p class="cost">This {facts.join("")}.</p>
      )}
    </div>
  );
}
