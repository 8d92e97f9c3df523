import { useLayoutEffect } from "preact/hooks";
import { Button, type ButtonProps } from "./button.tsx";
import { openDialog, useModal } from "./dialog.tsx";
import { Icon, type IconName } from "./icon.tsx";
import { moveFocus } from "./tabs.tsx";

export interface MenuItem {
  label: string;
  icon?: IconName;
  danger?: boolean;
  disabled?: boolean;
  onSelect(): void;
}

/** False and undefined are left out, so that an item can be written `isGm.value && {...}`. */
type Items = readonly (MenuItem | false | undefined)[];

const MARGIN_PX = 8;

/** A button that opens a list of things to do. Given a function, the items are made only when it opens. */
export function Menu({ items, ...button }: ButtonProps & { label: string; items: Items | (() => Items) }) {
  const open = (event: MouseEvent) => {
    const anchor = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const shown = (typeof items === "function" ? items() : items).filter((item) => !!item);
    openDialog((close) => <Popup label={button.label} items={shown} anchor={anchor} onClose={close} />);
  };
  return <Button kind="quiet" icon="more" {...button} onClick={open} />;
}

function Popup(props: { label: string; items: MenuItem[]; anchor: DOMRect; onClose(): void }) {
  const { label, items, anchor, onClose } = props;
  const ref = useModal();
  useLayoutEffect(() => {
    if (!ref.current) return;
    const { offsetWidth, offsetHeight, style } = ref.current;
    const top =
      anchor.bottom + offsetHeight + MARGIN_PX < innerHeight ? anchor.bottom : anchor.top - offsetHeight;
    style.setProperty("--top", `${Math.max(MARGIN_PX, top)}px`);
    style.setProperty("--left", `${Math.max(MARGIN_PX, anchor.right - offsetWidth)}px`);
  }, []);
  return (
    <dialog
      ref={ref}
      class="menu"
      aria-label={label}
      onClose={onClose}
      onClick={(event) => event.target === ref.current && onClose()}
      onKeyDown={(event) => moveFocus(event, "ArrowUp", "ArrowDown")}
    >
      <div role="menu" aria-label={label}>
        {items.map((item) => (
          <button
            key={item.label}
            type="button"
            role="menuitem"
            class={item.danger ? "danger" : undefined}
            disabled={item.disabled}
            onClick={() => {
              ref.current?.close(); // At once, so that a dialog opened next returns the focus to the button.
              onClose();
              item.onSelect();
            }}
          >
            {item.icon ? <Icon name={item.icon} /> : <span class="icon" />}
            {item.label}
          </button>
        ))}
      </div>
    </dialog>
  );
}
