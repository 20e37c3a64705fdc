import "./repeats";
import type { ButtonHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { copy } from "../lib/transfer";
import { announce } from "./announce";
import { Icon, type IconName } from "./icon";

const COPIED_MS = 2000;

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  kind?: "primary" | "quiet" | "quiet fold";
  /** It is not disabled meanwhile: that would drop its focus, and the next key would go elsewhere. */
  busy?: boolean;
}

export function Button({ kind, busy, ...rest }: ButtonProps) {
  const className = `button ${kind ?? ""}`;
  return <button type="button" class={className} aria-busy={busy || undefined} {...rest} />;
}

interface IconButtonProps extends Omit<ButtonProps, "kind"> {
  icon: IconName;
  label: string;
}

export function IconButton({ icon, label, busy, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      class={`icon-button is-${icon}`}
      aria-label={label}
      aria-busy={busy || undefined}
      title={label}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}

export function DismissButton({ onClick }: { onClick: () => void }) {
  return <IconButton icon="close" label="Dismiss" onClick={onClick} />;
}

interface CopyButtonProps extends ButtonProps {
  text: () => string;
  label?: string;
}

export function CopyButton({ text, label = "Copy", ...rest }: CopyButtonProps) {
  const [outcome, setOutcome] = useState<string>();
  const onClick = async ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const result = (await copy(text(), currentTarget)) ? "Copied" : "Could not copy";
    setOutcome(result);
    announce(result);
    setTimeout(() => setOutcome(undefined), COPIED_MS);
  };
  return (
    <Button onClick={onClick} {...rest}>
      {outcome ?? label}
    </Button>
  );
}

/** For `onMouseDown` on a button that leaves the focus and the selection where they are. */
export const keepFocus = (event: Event) => event.preventDefault();

/** The focus in the text would then raise the keyboard. */
export const isTouched = () => matchMedia("(pointer: coarse)").matches;
