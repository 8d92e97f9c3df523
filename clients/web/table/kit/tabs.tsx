import { Icon, type IconName } from "./icon.tsx";

/** Arrow keys, Home and End move the focus among the buttons inside the event's `currentTarget`. */
export function moveFocus(event: KeyboardEvent, back: string, forward: string): HTMLElement | undefined {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("button:enabled")];
  const now = buttons.indexOf(document.activeElement as HTMLElement);
  const to = { [back]: now - 1, [forward]: now + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return undefined;
  event.preventDefault();
  const button = buttons.at(to % buttons.length);
  button?.focus();
  return button;
}

export interface Tab<T extends string> {
  id: T;
  label: string;
  icon?: IconName;
}

/** The row of tabs alone: the caller shows what `value` names. */
export function Tabs<T extends string>(props: {
  label: string;
  tabs: readonly (Tab<T> | T)[];
  value: T;
  onChange(id: NoInfer<T>): void;
}) {
  const tabs = props.tabs.map((tab): Tab<T> => (typeof tab === "string" ? { id: tab, label: tab } : tab));
  return (
    <div
      class="tabs"
      role="tablist"
      aria-label={props.label}
      onKeyDown={(event) => moveFocus(event, "ArrowLeft", "ArrowRight")?.click()}
    >
      {tabs.map(({ id, label, icon }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === props.value}
          tabIndex={id === props.value ? 0 : -1}
          onClick={() => props.onChange(id)}
        >
          {icon && <Icon name={icon} />}
          {label}
        </button>
      ))}
    </div>
  );
}
