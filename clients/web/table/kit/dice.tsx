export const signed = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

/** A total and its labelled parts, as in `TargetReckoned` and `character.values`. */
export function Breakdown(props: { parts: readonly { label: string; value: number }[]; total: number }) {
  return (
    <dl class="breakdown">
      {props.parts.map(({ label, value }, place) => (
        <div key={place}>
          <dt>{label}</dt>
          <dd>{place ? signed(value) : value}</dd>
        </div>
      ))}
      <div class="total">
        <dt>Total</dt>
        <dd>{props.total}</dd>
      </div>
    </dl>
  );
}
