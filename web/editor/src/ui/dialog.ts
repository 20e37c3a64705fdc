import { messageOf } from "../lib/api";
import { button, type Child, field, form, h, submitButton } from "../lib/dom";
import { Action, type Attempt } from "./action";
import { iconButton } from "./icons";
import { raiseNotices } from "./notice";

/** A modal dialog that is removed when it closes. Closing it cancels what it is waiting for. */
export class Dialog {
  readonly body = h("div", { class: "dialog-body" });
  readonly element: HTMLDialogElement;
  private problem = h("p", { class: "problem", "aria-live": "assertive" });
  private actions: Action[] = [];

  constructor(title: string, className: string, ...children: Child[]) {
    const close = () => this.close();
    this.element = h(
      "dialog",
      { class: className, "aria-label": title, oncancel: close, onclose: close },
      h("div", { class: "dialog-head" }, h("h2", {}, title), iconButton("close", "Close", close)),
      this.problem,
      this.body,
    );
    this.body.append(...children.filter((child): child is Node | string => Boolean(child)));
    document.body.append(this.element);
    this.element.showModal();
    raiseNotices();
  }

  close(): void {
    this.element.close();
    this.element.remove();
    raiseNotices();
    for (const action of this.actions) action.cancel();
  }

  /** Gives the way to run one of this dialog's actions. A refusal is shown in the dialog. */
  action(): Action["run"] {
    const action = new Action((error) => this.report(error));
    this.actions.push(action);
    return (task) => {
      this.problem.textContent = "";
      return action.run(task);
    };
  }

  /** Fills `place` from the server. It says that it is waiting until `load` is done. */
  async read(place: HTMLElement, load: () => Promise<unknown>): Promise<void> {
    place.ariaBusy = "true";
    try {
      await load();
    } catch (error) {
      this.report(error);
    }
    place.ariaBusy = null;
  }

  private report(error: unknown): void {
    this.problem.textContent = messageOf(error);
  }
}

interface Question {
  title: string;
  text: string;
  confirm: string;
  /** What is being waited for, if `action` asks the server. */
  doing?: string;
  input?: { label: string; value?: string; type?: string; maxlength?: number };
  /** If it throws, the dialog stays open with the reason and with what was typed. */
  action: (answer: string, attempt: Attempt) => unknown;
}

export function ask({ title, text, confirm, doing = title, input, action }: Question): void {
  const { label, ...attributes } = input ?? {};
  const answer = h("input", { dir: "auto", autocomplete: "off", autofocus: true, ...attributes });
  const submit = async () => {
    const work = (attempt: Attempt) => action(answer.value, attempt);
    if (await run({ doing, control: question, hasCancel: true, work })) dialog.close();
  };
  const cancel = button("Cancel", () => dialog.close());
  const question = form(
    "stack",
    submit,
    h("p", {}, text),
    label && field(label, answer),
    h("div", { class: "row end" }, cancel, submitButton(confirm)),
  );
  const dialog = new Dialog(title, "small", question);
  const run = dialog.action();
  answer.select();
}
