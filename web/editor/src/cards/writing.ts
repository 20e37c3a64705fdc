// What a person is doing in one card. It outlives every drawing, and so does the card's text box.
import type { EditorView } from "@codemirror/view";
import { createRef } from "preact";
import { COMPOSING, type Mark } from "../lib/marks";
import type { Actions, Verb } from "../review/actions";
import { setActive } from "../review/placement";
import { toast } from "../ui/toast";

export class Writing {
  readonly card = createRef<HTMLElement>();
  readonly box = createRef<HTMLTextAreaElement>();
  /** The person pressed one of the card's buttons, and so expects it to go. */
  settledHere = false;
  /** From when the box takes the focus until the focus leaves the card. */
  typing = false;

  constructor(
    readonly id: string,
    private view: EditorView,
    readonly actions: Actions,
    private released: () => void,
  ) {}

  get text(): string {
    return this.box.current?.value ?? this.actions.store.jotted(this.id);
  }

  /** Someone is writing in the card or has left text in it. It then stays, whatever its mark does. */
  get inUse(): boolean {
    return this.typing || this.text !== "";
  }

  get hasFocus(): boolean {
    return Boolean(this.card.current?.contains(document.activeElement));
  }

  /** The box is given its text once. No drawing sets it again, so none can disturb the typing. */
  readonly attach = (box: HTMLTextAreaElement | null): void => {
    if (box) box.value = this.text;
    this.box.current = box;
  };

  /** The record has a box for the same reply. */
  refill(): void {
    if (this.box.current) this.box.current.value = this.actions.store.jotted(this.id);
    this.released();
  }

  focusText(): void {
    const [card, box] = [this.card.current, this.box.current];
    box?.focus({ preventScroll: true });
    // As a sheet the card scrolls, and its box is at the end.
    if (card) card.scrollTop = card.scrollHeight;
  }

  activate(): void {
    // The focus can also arrive while the view is updating, when the card is redrawn.
    queueMicrotask(() => this.view.dispatch({ effects: setActive.of(this.id) }));
  }

  begin(): void {
    this.typing = true;
    this.settledHere = false;
  }

  jot(): void {
    this.actions.store.jot(this.id, this.text);
  }

  focusMoves(to: EventTarget | null): void {
    // When the window loses the focus, the box keeps it, and typing goes on later.
    const stays = this.card.current?.contains((to ?? document.activeElement) as Node);
    if (stays || !this.typing) return;
    this.typing = false;
    this.released();
  }

  settle(verb: Verb, mark: Mark): void {
    this.settledHere = true;
    this.typing = false;
    void this.actions.settle(verb, [mark]);
  }

  attachToSelection(mark: Mark): void {
    void this.actions.attach(mark);
  }

  post(): void {
    if (!this.text.trim()) return;
    const thread = this.actions.store.post(this.id);
    this.clear();
    const isSettled = !this.actions.store.marks.has(thread);
    if (isSettled) toast("Your reply goes into the record, which is in the Review menu.");
    this.view.dispatch({ effects: setActive.of(isSettled ? null : thread) });
    if (this.id === COMPOSING || isSettled) this.leave();
    // The button that was pressed is hidden now.
    else this.focusText();
  }

  cancel(): void {
    this.clear();
    this.actions.store.discardJotting(this.id);
    this.view.dispatch({ effects: setActive.of(null) });
    this.leave();
  }

  /** What is written stays for later. The text gets no focus, which would raise a keyboard. */
  close(): void {
    this.card.current?.closest<HTMLElement>(".margin")?.focus({ preventScroll: true });
    this.view.dispatch({ effects: setActive.of(null) });
  }

  /** Back to the text, with no selection left for the next key to replace. */
  leave(): void {
    this.view.dispatch({ selection: { anchor: this.view.state.selection.main.to } });
    this.view.focus();
  }

  private clear(): void {
    if (this.box.current) this.box.current.value = "";
  }
}
