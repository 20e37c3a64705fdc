// The dialogs that reword or delete a comment or a reply. They are fetched when first used.
import { useState } from "preact/hooks";
import { Refusal } from "../lib/api";
import { clip } from "../lib/format";
import { isChange, isSuggestion, type Mark, type Reply } from "../lib/marks";
import type { Actions } from "../review/actions";
import type { Attempt } from "../ui/action";
import { announce } from "../ui/announce";
import { Button } from "../ui/button";
import { ask, openDialog } from "../ui/dialog";
import { Form, Submit } from "../ui/form";
import { useWindowEvent } from "../ui/hooks";
import { useAction } from "../ui/requests";

export interface Said {
  actions: Actions;
  mark: Mark;
  reply?: Reply;
}

const isGone = (error: unknown) => error instanceof Refusal && error.code === "NOT_FOUND";

function send({ actions, mark, reply }: Said, attempt: Attempt, op: object, done: string) {
  const body = { ...op, markId: mark.id, replyId: reply?.id };
  return attempt.send(actions.api, "POST", "ops", body, done).then(() => announce(done));
}

function Editing({ said, noun, close }: { said: Said; noun: string; close: () => void }) {
  const before = (said.reply ?? said.mark).text ?? "";
  const [text, setText] = useState(before);
  // The new words are not queued, so they end with the page.
  useWindowEvent("beforeunload", (event) => text !== before && event.preventDefault());
  const { busy, run } = useAction();
  const work = async (attempt: Attempt) => {
    if (!text.trim()) throw new Error(`The ${noun} cannot be empty.`);
    const op = { type: "comment.edit", text: text.trim() };
    await send(said, attempt, op, `The ${noun} was changed.`).catch((error) => {
      throw isGone(error) ? new Error("It has been deleted. Your text stays here.") : error;
    });
  };
  const save = async () => {
    if (await run({ doing: `Saving the ${noun}`, hasCancel: true, work })) close();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.altKey || event.isComposing) return;
    event.preventDefault();
    void save();
  };
  return (
    <Form class="stack mending" busy={busy} onSubmit={save}>
      <textarea
        autofocus
        dir="auto"
        aria-label="Text"
        readOnly={busy}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div class="row end">
        <Button onClick={close}>Cancel</Button>
        <Submit>Save</Submit>
      </div>
    </Form>
  );
}

export function edit(said: Said): void {
  const noun = said.reply ? "reply" : isSuggestion(said.mark) ? "reason" : "comment";
  openDialog({ title: `Edit the ${noun}`, class: "small" }, (close) => (
    <Editing said={said} noun={noun} close={close} />
  ));
  const box = document.activeElement;
  if (box instanceof HTMLTextAreaElement) box.selectionStart = box.value.length;
}

export function remove(said: Said, button: HTMLElement): void {
  const { mark, reply } = said;
  const holders = [".card", ".margin, .dialog-body"].map((it) => button.closest<HTMLElement>(it));
  // The button goes, and the focus must not go with it.
  const refocus = () => holders.find((it) => it?.isConnected)?.focus({ preventScroll: true });
  const kind = isSuggestion(mark) ? "suggestion" : "comment";
  const noun = reply ? "reply" : isChange(mark) ? "record of this change" : kind;
  const stays = reply || mark.kind === "comment" ? "" : " The text stays as it is.";
  const { text } = reply ?? mark;
  const replies = reply ? 0 : (mark.replies?.length ?? 0);
  const also = replies > 1 ? `, with its ${replies} replies` : replies ? ", with its reply" : "";
  const op = { type: "comment.delete" };
  ask({
    title: `Delete the ${noun}?`,
    text: `${text ? `“${clip(text, 80)}”` : "It"} goes for everyone${also}.${stays} This cannot be undone.`,
    confirm: "Delete",
    doing: `Deleting the ${noun}`,
    action: async (_answer, attempt) => {
      await send(said, attempt, op, `The ${noun} was deleted.`).catch((error) => {
        if (!isGone(error)) throw error;
      });
      // Once this dialog has closed, and has given the focus back.
      if (!attempt.signal.aborted) setTimeout(refocus);
    },
  });
}
