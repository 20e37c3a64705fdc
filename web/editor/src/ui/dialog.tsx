import { type ComponentChildren, createRef, type Ref, render } from "preact";
import { useState } from "preact/hooks";
import { Signal } from "../lib/signal";
import type { Attempt } from "./action";
import { Button, IconButton } from "./button";
import { Field, Form, Input, Submit } from "./form";
import { raiseNotices } from "./notice";
import { Closing, Report, useAction } from "./requests";

interface Frame {
  title: string;
  class?: string;
  /** The body has nothing to focus, so it takes the focus itself, to be scrolled by key. */
  textOnly?: boolean;
}

interface DialogProps extends Frame {
  ref: Ref<HTMLDialogElement>;
  close: () => void;
  children: ComponentChildren;
}

function Dialog({ title, textOnly, close, children, ...rest }: DialogProps) {
  const [problem, setProblem] = useState("");
  return (
    <dialog aria-label={title} onCancel={close} onClose={close} {...rest}>
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </div>
      <p class="problem" aria-live="assertive">
        {problem}
      </p>
      <div class="dialog-body" tabIndex={textOnly ? 0 : undefined}>
        <Report.Provider value={setProblem}>{children}</Report.Provider>
      </div>
    </dialog>
  );
}

/** Shows a modal dialog at once. Closing it removes it, and cancels what it is waiting for. */
export function openDialog(frame: Frame, body: (close: () => void) => ComponentChildren): void {
  const holder = document.body.appendChild(document.createElement("div"));
  const dialog = createRef<HTMLDialogElement>();
  const closing = new Signal();
  const close = () => {
    dialog.current?.close();
    raiseNotices();
    render(null, holder);
    holder.remove();
    closing.emit();
  };
  render(
    <Dialog {...frame} ref={dialog} close={close}>
      <Closing.Provider value={closing}>{body(close)}</Closing.Provider>
    </Dialog>,
    holder,
  );
  dialog.current?.showModal();
  raiseNotices();
}

interface Question {
  title: string;
  text: string;
  confirm: string;
  /** What is being waited for, if `action` asks the server. */
  doing?: string;
  input?: { label: string; value?: string; secret?: boolean; maxLength?: number; mentions?: true };
  /** Goes below the field. */
  more?: ComponentChildren;
  /** If it throws, the dialog stays open with the reason and with what was typed. */
  action: (answer: string, attempt: Attempt) => unknown;
}

function Asking({ question, close }: { question: Question; close: () => void }) {
  const { title, text, confirm, doing = title, input, more, action } = question;
  const [answer, setAnswer] = useState(input?.value ?? "");
  const { busy, run } = useAction();
  const submit = async () => {
    if (await run({ doing, hasCancel: true, work: (attempt) => action(answer, attempt) })) close();
  };
  return (
    <Form class="stack" busy={busy} onSubmit={submit}>
      <p>{text}</p>
      {input && (
        <Field label={input.label}>
          <Input
            autofocus
            type={input.secret ? "password" : "text"}
            maxLength={input.maxLength}
            data-mentions={input.mentions}
            value={answer}
            onValue={setAnswer}
          />
        </Field>
      )}
      {more}
      <div class="row end">
        <Button onClick={close}>Cancel</Button>
        <Submit>{confirm}</Submit>
      </div>
    </Form>
  );
}

export function ask(question: Question): void {
  openDialog({ title: question.title, class: "small" }, (close) => (
    <Asking question={question} close={close} />
  ));
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
}
