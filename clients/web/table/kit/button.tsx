import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon.tsx";

export interface ButtonProps {
  kind?: "plain" | "primary" | "quiet" | "danger";
  small?: boolean;
  icon?: IconName;
  /** The accessible name, for a button with only an icon or with ambiguous text. */
  label?: string;
  submit?: boolean;
  disabled?: boolean;
  /** Ignores clicks but keeps the focus, unlike `disabled`. */
  busy?: boolean;
  pressed?: boolean;
  /** For a button that acts at once: any text that changes when what it would do changes. */
  sends?: string;
  onClick?(event: MouseEvent): void;
  children?: ComponentChildren;
}

export function Button({ kind = "plain", small, icon, label, children, busy, ...props }: ButtonProps) {
  return (
    <button
      type={props.submit ? "submit" : "button"}
      class={`button ${kind}${small ? " small" : ""}${children === undefined ? " square" : ""}`}
      aria-label={label}
      title={label}
      aria-pressed={props.pressed}
      aria-busy={busy || undefined}
      data-sends={props.sends}
      disabled={props.disabled}
      onClick={(event) => (busy ? event.preventDefault() : props.onClick?.(event))}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
