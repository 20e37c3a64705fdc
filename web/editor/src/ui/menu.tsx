import { type ComponentChildren, cloneElement, render, type VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { keyLabel } from "../lib/format";
import { randomId } from "../lib/storage";
import { Icon } from "./icon";

/** Arrow keys, Home and End go through the buttons of a list. */
export function moveFocus(list: HTMLElement, event: KeyboardEvent): void {
  const buttons = [...list.querySelectorAll<HTMLElement>("button:enabled")];
  const at = buttons.indexOf(document.activeElement as HTMLElement);
  const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  buttons.at(next % buttons.length)?.focus();
}

/** Left open, it could cover what has the focus now. */
function closeIfLeft(holder: HTMLElement, { relatedTarget }: FocusEvent): void {
  if (relatedTarget && !holder.contains(relatedTarget as Node))
    queueMicrotask(() => holder.querySelector<HTMLElement>(":popover-open")?.hidePopover());
}

/**
 * A button with a pop-up list of groups. The children are drawn afresh as it opens and then left
 * alone, so that no item changes under the pointer.
 */
export function Menu({ opener, children }: { opener: VNode; children: ComponentChildren }) {
  const [id] = useState(randomId);
  const holder = useRef<HTMLSpanElement>(null);
  const open = (list: HTMLElement) => {
    render(null, list);
    render(children, list);
    list.querySelector("button:enabled")?.setAttribute("autofocus", "");
    const { bottom = 0, right = 0 } = holder.current?.getBoundingClientRect() ?? {};
    list.style.setProperty("--top", `${bottom + 6}px`);
    list.style.setProperty("--right", `${innerWidth - right}px`);
  };
  return (
    <span
      class="menu-holder"
      ref={holder}
      onFocusOut={(event) => closeIfLeft(event.currentTarget, event)}
    >
      {cloneElement(opener, { popovertarget: id })}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys come from its buttons */}
      <div
        id={id}
        class="menu"
        popover="auto"
        onBeforeToggle={(event) => event.newState === "open" && open(event.currentTarget)}
        onKeyDown={(event) => moveFocus(event.currentTarget, event)}
      />
    </span>
  );
}

/** A rule separates it from the one before. */
export function MenuGroup({ children }: { children: ComponentChildren }) {
  return <div>{children}</div>;
}

interface MenuItemProps {
  label: string;
  run: () => void;
  /** A CodeMirror key name. */
  shortcut?: string;
  checked?: boolean;
}

export function MenuItem({ label, run, shortcut, checked }: MenuItemProps) {
  const choose = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
    run();
  };
  return (
    <button type="button" aria-pressed={checked} onClick={choose}>
      <Icon name="check" />
      <bdi>{label}</bdi>
      {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: a kbd takes no focus */}
      {shortcut && <kbd aria-hidden="true">{keyLabel(shortcut)}</kbd>}
    </button>
  );
}
