// The title. Each key goes into the queue, like a key in the text.
import { h } from "../lib/dom";
import { UNTITLED } from "../lib/visits";
import { type Page, titleOf } from "../surface/page";

const MAX_LENGTH = 500;

export function titleField(page: Page): HTMLElement {
  const { connection, outbox, surface } = page;
  const known = () => (titleOf(page) === UNTITLED ? "" : titleOf(page));
  /** Set from the first key until the field is left: what it read before. */
  let before: string | undefined;
  const enter = (text: string) => text.trim() !== known() && outbox.retitle(text.trim());
  const input = h("input", {
    class: "title",
    dir: "auto",
    "aria-label": "Title",
    placeholder: UNTITLED,
    autocomplete: "off",
    maxlength: MAX_LENGTH,
    oninput: () => {
      before ??= known();
      enter(input.value);
    },
    onkeydown: (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Escape" && before !== undefined) enter(before);
      surface.view.focus();
    },
    onblur: () => {
      before = undefined;
      draw();
    },
  });
  const draw = () => {
    if (before === undefined && input.value !== known()) input.value = known();
    document.title = `${titleOf(page)} · coedit`;
  };
  let revision = 0;
  const learn = (title: string, asOf: number) => {
    if (asOf < revision) return;
    revision = asOf;
    connection.remember({ title });
    draw();
  };
  connection.replaced.on(() => {
    revision = 0;
  });
  connection.messages.on((message) => {
    if (message.title !== undefined) learn(message.title ?? "", message.revision);
  });
  // The reply may come before the socket tells of it, and the old title must not show in between.
  connection.queue.post.delivered.on(({ slug, intent, receipt }) => {
    if (slug !== page.api.slug || intent.type !== "title" || !receipt) return;
    if (receipt.revision > revision) learn(intent.text, receipt.revision);
  });
  outbox.changed.on(draw);
  surface.configured.on(() => {
    const locked = !surface.actions.canEdit;
    if (locked && !input.readOnly && document.activeElement === input) surface.catchKeys();
    input.readOnly = locked;
  });
  input.readOnly = true;
  draw();
  return input;
}
