import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CopyButton } from "./button";
import { Readout } from "./form";

interface SecretProps {
  /** Such as "token". */
  noun: string;
  value: string;
  /** What it is for. */
  children: ComponentChildren;
}

/** What the server shows only once. Its Copy button takes the focus. */
export function Secret({ noun, value, children }: SecretProps) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.querySelector("button")?.focus(), [value]);
  return (
    <div ref={holder} class="stack result">
      <p>{children}</p>
      <div class="row">
        <Readout label={`New ${noun}`} value={value} />
        <CopyButton text={() => value} label={`Copy ${noun}`} />
      </div>
      <p class="hint">Copy it now: it is shown only once.</p>
    </div>
  );
}
