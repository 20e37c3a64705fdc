// Renaming, moving and deleting. A move that would break links first offers to mend them.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { count } from "../lib/format";
import type { Attempt } from "../ui/action";
import { announce } from "../ui/announce";
import { Button } from "../ui/button";
import { ask, openDialog } from "../ui/dialog";
import { Field, Form, Input, Submit } from "../ui/form";
import { Notice } from "../ui/notice";
import { useAction } from "../ui/requests";
import { asDocument, folderOf, foldersAbove, isWithin, joined, nameOf, tidied } from "./paths";
import type { Space } from "./space";

const MOST_LISTED = 100;

interface BrokenLink {
  path: string;
  line: number;
  before: string;
  /** Null if no link of its kind can name the new path. */
  after: string | null;
  /** These two are set once mending has been tried. */
  mended?: boolean;
  error?: string;
}

interface Moved {
  links: BrokenLink[];
  /** The documents that this link may not read. */
  unchecked: unknown[];
}

function LinkList({ label, links }: { label: string; links: BrokenLink[] }) {
  return (
    <ul class="listing" tabIndex={0} aria-label={label}>
      {links.slice(0, MOST_LISTED).map(({ path, line, before, after, error }) => (
        <li>
          <small>{`${path}:${line}`}</small>
          <code>{before}</code>{" "}
          {error ??
            (after === null ? (
              "cannot be mended"
            ) : (
              <>
                becomes <code>{after}</code>
              </>
            ))}
        </li>
      ))}
      {links.length > MOST_LISTED && <li>and {links.length - MOST_LISTED} more</li>}
    </ul>
  );
}

function Broken({ links }: { links: BrokenLink[] }) {
  const documents = new Set(links.map(({ path }) => path)).size;
  return (
    <>
      <p role="alert">
        This would break {count(links.length, "link")} in {count(documents, "document")}.
      </p>
      <LinkList label="Links to mend" links={links} />
    </>
  );
}

/** The move stands, whatever became of the links. */
function tellWhatIsLeft(done: string, { links, unchecked }: Moved): void {
  const left = links.filter(({ mended }) => mended === false);
  if (unchecked.length > 0)
    new Notice().lasting(
      `The links in ${count(unchecked.length, "paused document")} could not be checked.`,
    );
  if (left.length === 0) return;
  openDialog({ title: "Some links are still broken", class: "moving" }, () => (
    <div class="stack">
      <p>{`${done} ${count(left.length, "link")} could not be mended.`}</p>
      <LinkList label="Broken links" links={left} />
    </div>
  ));
}

interface MovingProps {
  space: Space;
  from: string;
  verb: "Rename" | "Move";
  label: string;
  start: string;
  folders?: string[];
  /** The path that what was typed stands for. */
  target: (typed: string) => string;
  close: () => void;
}

function Moving({ space, from, verb, label, start, folders, target, close }: MovingProps) {
  const [typed, setTyped] = useState(start);
  const [broken, setBroken] = useState<BrokenLink[]>();
  const { busy, run } = useAction();
  // Someone else may put another document at this path while the dialog is open.
  const [slug] = useState(space.byPath.get(from)?.slug);
  const move = async (mendLinks: boolean) => {
    let end = close;
    const work = async (attempt: Attempt) => {
      const to = target(typed);
      if (to === from) return;
      // A link that was just typed may be among those to mend.
      await space.everythingSent(attempt.signal);
      if (!broken) {
        const trial = { from, to, slug, dryRun: true };
        const { links } = await space.api.send<Moved>(
          "POST",
          "move",
          trial,
          undefined,
          attempt.signal,
        );
        if (links.length > 0) {
          end = () => setBroken(links);
          return;
        }
      }
      const done = `${from} is now ${to}.`;
      const moved = await attempt.send<Moved>(
        space.api,
        "POST",
        "move",
        { from, to, slug, mendLinks },
        done,
      );
      announce(done);
      await space.refresh();
      end = () => {
        close();
        space.arranged.emit({ from, to });
        tellWhatIsLeft(done, moved);
      };
    };
    const doing = verb === "Move" ? "Moving" : "Renaming";
    if (await run({ doing, hasCancel: true, work })) end();
  };
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const ending = !folders && space.byPath.has(from) ? start.lastIndexOf(".") : -1;
    form.current?.querySelector("input")?.setSelectionRange(0, ending > 0 ? ending : start.length);
  }, []);
  const onValue = (value: string) => {
    setTyped(value);
    setBroken(undefined);
  };
  return (
    <Form ref={form} class="stack" busy={busy} onSubmit={() => move(Boolean(broken))}>
      <Field label={label}>
        <Input autofocus list={folders && "space-folders"} value={typed} onValue={onValue} />
      </Field>
      {folders && (
        <>
          <datalist id="space-folders">
            {folders.map((folder) => (
              <option key={folder} value={folder} />
            ))}
          </datalist>
          <p class="hint">Leave it empty for the top of the space. A new name makes a folder.</p>
        </>
      )}
      {broken && <Broken links={broken} />}
      <div class="row end wraps">
        <Button onClick={close}>Cancel</Button>
        {broken && <Button onClick={() => move(false)}>{`${verb} only`}</Button>}
        <Submit>{broken ? `${verb} and mend` : verb}</Submit>
      </div>
    </Form>
  );
}

function openMoving(props: Omit<MovingProps, "close">): void {
  openDialog({ title: `${props.verb} “${nameOf(props.from)}”`, class: "moving" }, (close) => (
    <Moving {...props} close={close} />
  ));
}

export function askToRename(space: Space, from: string): void {
  const target = (typed: string) => {
    if (!tidied(typed)) throw new Error("Give it a name.");
    const path = joined(folderOf(from), tidied(typed));
    return space.byPath.get(from)?.slug && path !== from ? asDocument(path) : path;
  };
  openMoving({ space, from, verb: "Rename", label: "Name", start: nameOf(from), target });
}

export function askToMove(space: Space, from: string, start = folderOf(from)): void {
  const all = new Set([...space.byPath.keys()].flatMap(foldersAbove));
  const folders = [...all].filter((folder) => !isWithin(folder, from)).sort();
  const target = (typed: string) => joined(tidied(typed), nameOf(from));
  openMoving({ space, from, verb: "Move", label: "To the folder", start, folders, target });
}

export function askToDelete(space: Space, path: string): void {
  const inside = [...space.byPath.keys()].filter((each) => each.startsWith(`${path}/`)).length;
  const slug = space.byPath.get(path)?.slug;
  const what = inside > 0 ? `The folder's ${count(inside, "file")} will go` : "It will go";
  ask({
    title: `Delete “${nameOf(path)}”?`,
    text: `${what} to the trash, with any comments. You can restore from there.`,
    confirm: "Delete",
    doing: "Deleting",
    action: async (_answer, attempt) => {
      const done = `${path} is in the trash.`;
      await space.everythingSent(attempt.signal);
      await attempt.send(space.api, "POST", "delete", { path, slug }, done);
      new Notice().passing(done);
      await space.refresh();
      // Once the dialog has closed.
      setTimeout(() => space.arranged.emit({ from: path }));
    },
  });
}
