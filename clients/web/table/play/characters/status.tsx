// How a character is doing, as much as this seat may know.
import { act, Badge, Button, type ConditionView, canAct, isGm, Meter, seatName } from "../../kit/index.ts";
import { type About, counted } from "../cast.ts";

export function Health({ who }: About) {
  if (!who.sheet) return <span class={`hurt${who.hurt === "unhurt" ? "" : " is-hurt"}`}>{who.hurt}</span>;
  const { health, max_health } = who.sheet;
  return (
    <span class="health">
      <span class="number">
        {health}
        <span class="muted"> / {max_health}</span>
      </span>
      <Meter label={`Health of ${who.name}`} value={health} max={max_health} />
    </span>
  );
}

const lasting = ({ turns, until }: ConditionView): string =>
  turns ? ` · ${counted(turns, "turn")}` : until ? ` · until ${until}` : "";

export function Conditions({ who, removable }: About & { removable?: boolean }) {
  if (!who.hidden && who.conditions.length === 0) return null;
  return (
    <span class="conditions">
      {who.hidden && (
        <Badge tone="secret" icon="hidden">
          Hidden
        </Badge>
      )}
      {who.conditions.map((condition) => (
        <Badge key={condition.id} tone={condition.helpless ? "bad" : "gold"}>
          {condition.name + lasting(condition)}
          {removable && isGm.value && canAct.value && (
            <Button
              kind="quiet"
              small
              icon="close"
              label={`End ${condition.name}`}
              onClick={() => act("condition.remove", { character: who.id, condition: condition.id })}
            />
          )}
        </Badge>
      ))}
    </span>
  );
}

export const playedBy = ({ owner, borrower }: About["who"]): string =>
  [owner && seatName(owner), borrower && `lent to ${seatName(borrower)}`].filter(Boolean).join(", ");
