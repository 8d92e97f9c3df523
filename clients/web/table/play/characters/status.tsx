// A character's health and conditions, in as much detail as this seat may see.
import {
  act,
  Badge,
  Button,
  type ConditionView,
  canAct,
  isGm,
  Meter,
  pluralize,
  seatName,
} from "../../kit/index.ts";
import type { CharacterProps } from "./lookup.ts";

export function Health({ who }: CharacterProps) {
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

const durationText = ({ turns, until }: ConditionView): string =>
  turns ? ` · ${pluralize(turns, "turn")}` : until ? ` · until ${until}` : "";

export function Conditions({ who, removable }: CharacterProps & { removable?: boolean }) {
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
          {condition.name + durationText(condition)}
          {removable && isGm.value && canAct.value && (
            <Button
              kind="quiet"
              small
              icon="close"
              label={`End ${condition.name}`}
              sends={condition.id}
              onClick={() => act("condition.remove", { character: who.id, condition: condition.id })}
            />
          )}
        </Badge>
      ))}
    </span>
  );
}

export const playedBy = ({ owner, borrower }: CharacterProps["who"]): string =>
  [owner && seatName(owner), borrower && `lent to ${seatName(borrower)}`].filter(Boolean).join(", ");
