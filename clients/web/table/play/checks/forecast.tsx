import {
  type ArgsOf,
  Breakdown,
  type CommandName,
  type GameEvent,
  Notice,
  usePreview,
} from "../../kit/index.ts";

/** The last is the fullest: a seat that may know the whole sum gets it after the subtotal. */
export const reckoning = (events: readonly GameEvent[]) =>
  events.filter((event) => event.type === "TargetReckoned").at(-1);

export const costOf = (events: readonly GameEvent[]) =>
  events.filter((event) => event.type === "EffortSpent").at(0);

/** A command's odds and cost, or why it would be refused. A GM, who may insist, gets both. */
export function Forecast<N extends CommandName>({ command, args }: { command: N; args: ArgsOf<N> }) {
  const plain = usePreview(command, args);
  const forced = usePreview(command, plain.error?.anyway ? args : undefined, true);
  const events = (plain.result ?? forced.result)?.events ?? [];
  const sum = reckoning(events);
  const cost = costOf(events);
  const facts = [
    sum?.critical_chance ? `${sum.critical_chance}% critical` : "",
    cost ? `costs ${cost.amount} ${cost.unit === "ap" ? "AP" : cost.unit}` : "",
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
              {sum.chance == null ? `${sum.about}, before their defenses` : `to succeed at ${sum.about}`}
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
