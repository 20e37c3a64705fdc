// The title. Each key goes into the queue, like a key in the text.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Signal } from "../lib/signal";
import { UNTITLED } from "../lib/visits";
import { type Page, titleOf } from "../surface/page";
import { Input } from "../ui/form";
import { useListener, useSignals } from "../ui/hooks";

const MAX_LENGTH = 500;
/** Someone else's title waits this long, so as not to come between two keys. */
const REST_MS = 2000;

/** The server tidies the spaces of a title. */
const bare = (title: string) => title.replace(/\s/g, "") || UNTITLED;

/** Has the connection remember the newest title that the server has told of. */
function followTitle({ api, connection }: Page): Signal {
  const learnt = new Signal();
  let revision = 0;
  const learn = (title: string, asOf: number) => {
    if (asOf < revision) return;
    revision = asOf;
    connection.remember({ title });
    learnt.emit();
  };
  connection.replaced.on(() => {
    revision = 0;
  });
  connection.messages.on((message) => {
    if (message.title !== undefined) learn(message.title ?? "", message.revision);
  });
  // The reply may come before the socket tells of it, and the old title must not show in between.
  connection.queue.post.delivered.on(({ slug, intent, receipt }) => {
    if (slug !== api.slug || intent.type !== "title" || !receipt) return;
    if (receipt.revision > revision) learn(intent.text, receipt.revision);
  });
  return learnt;
}

export function Title({ page }: { page: Page }) {
  const { outbox, surface } = page;
  const [learnt] = useState(() => followTitle(page));
  const title = useSignals([learnt, outbox.changed], () => titleOf(page));
  useLayoutEffect(() => {
    document.title = `${title} · coedit`;
  }, [title]);

  const input = useRef<HTMLInputElement>(null);
  const [locked, setLocked] = useState(true);
  useListener([surface.configured], () => {
    const { canEdit } = surface.actions;
    if (!canEdit && !locked && document.activeElement === input.current) surface.catchKeys();
    setLocked(!canEdit);
  });

  /** Set from the first key until the field is left or gives way to another title. */
  const [typing, setTyping] = useState<{ text: string; before: string }>();
  const outdated = typing && bare(typing.text) !== bare(title);
  useLayoutEffect(() => {
    if (!outdated) return;
    const timer = setTimeout(() => setTyping(undefined), REST_MS);
    return () => clearTimeout(timer);
  }, [outdated]);
  const known = () => (titleOf(page) === UNTITLED ? "" : titleOf(page));
  const enter = (text: string) => text.trim() !== known() && outbox.retitle(text.trim());
  const type = (text: string) => {
    setTyping({ text, before: typing && !outdated ? typing.before : known() });
    enter(text);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape" && typing && !outdated) enter(typing.before);
    surface.view.focus();
  };
  return (
    <Input
      ref={input}
      class="title"
      aria-label="Title"
      placeholder={UNTITLED}
      maxLength={MAX_LENGTH}
      readOnly={locked}
      value={typing?.text ?? known()}
      onValue={type}
      onKeyDown={onKeyDown}
      onBlur={() => setTyping(undefined)}
    />
  );
}
