import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon.tsx";

type Parent = { children?: ComponentChildren };
export type Tone = "plain" | "accent" | "good" | "bad" | "gold" | "secret";

/** A titled part of a panel, with its buttons beside the title. */
export function Section({
  title,
  actions,
  children,
}: Parent & { title: string; actions?: ComponentChildren }) {
  return (
    <div class="section stack">
      <div class="section-head">
        <h2>{title}</h2>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

export function Badge({ tone = "plain", icon, children }: Parent & { tone?: Tone; icon?: IconName }) {
  return (
    <span class={`badge tone-${tone}`}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  );
}

export function Notice({ tone = "gold", icon, children }: Parent & { tone?: Tone; icon?: IconName }) {
  return (
    <div class={`notice tone-${tone}`}>
      {icon && <Icon name={icon} />}
      {children}
    </div>
  );
}

/** The placeholder for an empty list. */
export function Empty({ icon, children }: Parent & { icon: IconName }) {
  return (
    <div class="empty">
      <Icon name={icon} />
      {children}
    </div>
  );
}

export function Meter({ label, value, max }: { label: string; value: number; max: number }) {
  return <meter aria-label={label} value={value} max={max} low={max / 4} high={max / 2} optimum={max} />;
}
