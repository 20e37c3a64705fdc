// Forms, their fields, and the controls that ask something of the server.
import {
  type ComponentChildren,
  createContext,
  type PartialInputHTMLAttributes,
  type Ref,
  type SelectHTMLAttributes,
} from "preact";
import { useContext } from "preact/hooks";
import type { Task } from "./action";
import { Button, type ButtonProps } from "./button";
import { type Runner, useAction } from "./requests";

const Busy = createContext(false);

interface FormProps {
  id?: string;
  class?: string;
  hidden?: boolean;
  ref?: Ref<HTMLFormElement>;
  /** Its inputs are then read-only, and keep their focus. */
  busy?: boolean;
  onSubmit: () => void;
  children: ComponentChildren;
}

export function Form({ busy = false, onSubmit, children, ...rest }: FormProps) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form aria-busy={busy || undefined} onSubmit={submit} {...rest}>
      <Busy.Provider value={busy}>{children}</Busy.Provider>
    </form>
  );
}

export function Submit(props: ButtonProps) {
  return <Button type="submit" kind="primary" {...props} />;
}

interface ActionButtonProps extends ButtonProps, Pick<Task, "doing" | "work"> {
  shared?: Runner;
  /** The work ran to its end uncancelled. */
  onDone?: () => void;
}

/** Runs its task once however often it is pressed, shows the wait, and offers Cancel. */
export function ActionButton({ doing, work, shared, onDone, ...rest }: ActionButtonProps) {
  const { busy, run } = useAction(shared);
  const onClick = async () => (await run({ doing, work })) && onDone?.();
  return <Button busy={busy} onClick={onClick} {...rest} />;
}

/** Stands where the data of a `useRead` would, while that cannot be loaded. */
export function Unread({ problem }: { problem: string }) {
  return problem ? (
    <p class="problem" role="alert">
      {problem}
    </p>
  ) : null;
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the child is the control
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface InputProps extends Omit<PartialInputHTMLAttributes<HTMLInputElement>, "role" | "list"> {
  type?: "text" | "password" | "search" | "email" | "url";
  /** The id of a `datalist` with values to pick from. */
  list?: string;
  value: string;
  onValue: (value: string) => void;
}

export function Input({ type = "text", onValue, ...rest }: InputProps) {
  const busy = useContext(Busy);
  return (
    <input
      // Preact's types take one literal at a time here.
      type={type as "text"}
      dir="auto"
      autocomplete="off"
      readOnly={busy}
      onInput={(event) => onValue(event.currentTarget.value)}
      {...rest}
    />
  );
}

/** Text that is there to be copied. */
export function Readout({
  label,
  value,
  ref,
}: {
  label: string;
  value: string;
  ref?: Ref<HTMLInputElement>;
}) {
  return (
    <input
      ref={ref}
      readOnly
      aria-label={label}
      value={value}
      onFocus={(event) => event.currentTarget.select()}
    />
  );
}

export type Choices<Value> = [value: Value, text: string][];

type SelectProps<Value> = SelectHTMLAttributes & {
  label: string;
  choices: Choices<Value>;
  value: Value;
  onValue: (value: Value) => void;
};

export function Select<Value extends string>({
  label,
  choices,
  onValue,
  ...rest
}: SelectProps<Value>) {
  return (
    <select
      aria-label={label}
      onChange={(event) => onValue(event.currentTarget.value as Value)}
      {...rest}
    >
      {choices.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}
