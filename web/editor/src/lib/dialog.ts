import { messageOf } from "./api";
import { button, type Child, field, form, h, submitButton } from "./dom";
import { iconButton } from "./icons";

/** A modal dialog that is removed when it closes. */
export class Dialog {
  readonly body = h("div", { class: "dialog-body" });
  readonly element: HTMLDialogElement;
  private problem = h("p", { class: "problem", "aria-live": "assertive" });

  constructor(title: string, className: string, ...children: Child[]) {
    this.element = h(
      "dialog",
      { class: className, "aria-label": title, onclose: () => this.element.remove() },
      h(
        "div",
        { class: "dialog-head" },
        h("h2", {}, title),
        iconButton("close", "Close", () => this.close()),
      ),
      this.problem,
      this.body,
    );
    this.body.append(...children.filter((child): child is Node | string => Boolean(child)));
    document.body.append(this.element);
    this.element.showModal();
  }

  close(): void {
    this.element.close();
  }

  /** Runs a request, and shows its refusal in the dialog. */
  async attempt(action: () => Promise<unknown>): Promise<void> {
    this.problem.textContent = "";
    try {
      await action();
    } catch (error) {
      this.problem.textContent = messageOf(error);
    }
  }
}

interface Question {
  title: string;
  text: string;
  confirm: string;
  input?: { label: string; value?: string; type?: string; maxlength?: number };
  /** If it throws, the dialog stays open with the reason and with what was typed. */
  action: (answer: string) => unknown;
}

export function ask({ title, text, confirm, input, action }: Question): void {
  const { label, ...attributes } = input ?? {};
  const answer = h("input", { dir: "auto", autocomplete: "off", autofocus: true, ...attributes });
  const confirmButton = submitButton(confirm);
  const submit = async () => {
    confirmButton.disabled = true;
    await dialog.attempt(async () => {
      await action(answer.value);
      dialog.close();
    });
    confirmButton.disabled = false;
  };
  const cancel = button("Cancel", () => dialog.close());
  const dialog: Dialog = new Dialog(
    title,
    "small",
    form(
      "stack",
      submit,
      h("p", {}, text),
      label && field(label, answer),
      h("div", { class: "row end" }, cancel, confirmButton),
    ),
  );
  answer.select();
}
