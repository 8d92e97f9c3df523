import {
  type ArgsOf,
  Breakdown,
  type CommandName,
  type GameEvent,
  inUnits,
  Notice,
  pluralize,
  type TargetReckonedEvent,
  usePreview,
} from "../../kit/index.ts";

/**
 * The target number of each who rolls. Their last is the most complete: a seat that may see the full sum gets it
 * after the subtotal.
 */
export const targetsIn = (events: readonly GameEvent[]): TargetReckonedEvent[] => [
  ...new Map(
    events.filter((event) => event.type === "TargetReckoned").map((sum) => [sum.character, sum]),
  ).values(),
];

function Odds({ sum, cost, named }: { sum: TargetReckonedEvent; cost: string; named: boolean }) {
  const facts = [
    named && sum.name,
    sum.critical_chance && `${sum.critical_chance}% critical`,
    cost && `costs ${cost}`,
  ];
  return (
    <details>
      <summary>
        <strong class="chance">{sum.chance ?? sum.total}%</strong>
        <span class="grow">
          {sum.chance == null
            ? `${sum.about}, before their defenses`
            : sum.about.replace(/^(?!to )/, "to succeed at ")}
          <span class="hint">{facts.filter(Boolean).join(" · ")}</span>
        </span>
        <span class="why">Why?</span>
      </summary>
      <Breakdown parts={sum.parts} total={sum.total} />
    </details>
  );
}

/** Of the units of effort, only actions are named in the singular. */
export const costOf = (events: readonly GameEvent[]): string =>
  events
    .filter((event) => event.type === "EffortSpent")
    .map(({ amount, unit }) => (unit === "action" ? pluralize : inUnits)(amount, unit))
    .join(" and ");

/** A command's odds and cost, or why it would be refused. A GM, who may override the refusal, gets both. */
export function Forecast<N extends CommandName>({ command, args }: { command: N; args: ArgsOf<N> }) {
  const plain = usePreview(command, args);
  const forced = usePreview(command, plain.error?.anyway ? args : undefined, true);
  const events = (plain.result ?? forced.result)?.events ?? [];
  const sums = targetsIn(events);
  const cost = costOf(events);
  return (
    <div class="forecast stack tight" role="status" aria-label="Odds" aria-busy={plain.loading}>
      {plain.error && (
        <Notice icon="alert">
          <p>{plain.error.message}</p>
        </Notice>
      )}
      {sums.map((sum) => (
        <Odds key={sum.character} sum={sum} cost={cost} named={sums.length > 1} />
      ))}
      {sums.length === 0 && cost && <p class="cost">This costs {cost}.</p>}
    </div>
  );
}
