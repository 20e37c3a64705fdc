// The tree. Only the rows near the screen are drawn, so its size costs nothing.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { count } from "../lib/format";
import { IconButton } from "../ui/button";
import { useListener } from "../ui/hooks";
import { Menu, MenuGroup, MenuItem } from "../ui/menu";
import { carry, DocumentLink, DRAGGED_PATH } from "./anchors";
import { downloadFile } from "./downloads";
import { SpaceIcon } from "./icons";
import { openImport } from "./importing";
import { keep, recall } from "./kept";
import { folded } from "./matching";
import { askToDelete, askToMove, askToRename } from "./moving";
import { askForDocument } from "./new";
import { folderOf, foldersAbove, isWithin } from "./paths";
import { type Item, type Row, rowsOf, treeOf } from "./rows";
import type { Space } from "./space";

const SPARE_ROWS = 12;
const TYPING_PAUSE_MS = 700;

const rowHeight = () => (matchMedia("(pointer: coarse)").matches ? 44 : 28);

function ItemMenu({ space, item }: { space: Space; item: Item }) {
  const { path, entry } = item;
  const folder = entry ? folderOf(path) : path;
  return (
    <Menu opener={<IconButton icon="more" label={`Actions for ${item.name}`} tabIndex={-1} />}>
      <MenuGroup>
        <MenuItem
          label="New document here"
          run={() => askForDocument(space, folder && `${folder}/`)}
        />
        {!entry && <MenuItem label="Import here" run={() => openImport(space, folder)} />}
      </MenuGroup>
      <MenuGroup>
        <MenuItem label="Rename" shortcut="F2" run={() => askToRename(space, path)} />
        <MenuItem label="Move" run={() => askToMove(space, path)} />
        <MenuItem label="Delete" shortcut="Delete" run={() => askToDelete(space, path)} />
      </MenuGroup>
    </Menu>
  );
}

interface TreeRowProps {
  space: Space;
  row: Row;
  top: number;
  isOpen: boolean;
  isStop: boolean;
  activate: () => void;
  onFocus: () => void;
}

function TreeRow({ space, row, top, isOpen, isStop, activate, onFocus }: TreeRowProps) {
  const { item, level, position, siblings } = row;
  const { entry, name, marks } = item;
  const content = (
    <>
      <SpaceIcon name={entry?.kind ?? (isOpen ? "opened" : "closed")} />
      <bdi>{name}</bdi> {marks > 0 && <span class="badge">{marks}</span>}
    </>
  );
  return (
    <div
      role="treeitem"
      class={`tree-row is-${entry?.kind ?? "folder"}`}
      style={{ top: `${top}px`, "--level": level }}
      tabIndex={isStop ? 0 : -1}
      title={entry?.title || undefined}
      data-path={item.path}
      aria-label={marks > 0 ? `${name}, ${count(marks, "open mark")}` : name}
      aria-level={level}
      aria-posinset={position}
      aria-setsize={siblings}
      aria-expanded={entry ? undefined : isOpen}
      aria-current={entry && entry === space.current ? "page" : undefined}
      onFocusIn={onFocus}
    >
      {entry?.slug ? (
        <DocumentLink class="tree-name" space={space} slug={entry.slug} tabIndex={-1}>
          {content}
        </DocumentLink>
      ) : (
        // biome-ignore lint/a11y: the tree takes the keys
        <span
          class="tree-name"
          draggable
          onClick={activate}
          onDragStart={({ dataTransfer }) => dataTransfer && carry(space, item.path, dataTransfer)}
        >
          {content}
        </span>
      )}
      {space.canEdit && <ItemMenu space={space} item={item} />}
    </div>
  );
}

/** The part of the rows that is near the screen, in pixels. */
function useWindow(space: Space, scroller: { current: HTMLElement | null }) {
  const [seen, setSeen] = useState({ top: 0, height: innerHeight });
  const measure = () => {
    const { scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
    if (clientHeight === 0) return;
    keep(space, "scroll", scrollTop);
    setSeen({ top: scrollTop, height: clientHeight });
  };
  useLayoutEffect(() => {
    scroller.current?.scrollTo(0, recall(space, "scroll") ?? 0);
    const observer = new ResizeObserver(measure);
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  return { seen, measure };
}

/** A row that is dropped on a folder, or on anything in one, is offered a move there. */
function dropsOn(space: Space) {
  const takes = ({ dataTransfer }: DragEvent) =>
    space.canEdit && dataTransfer?.types.includes(DRAGGED_PATH);
  return {
    onDragOver: (event: DragEvent) => takes(event) && event.preventDefault(),
    onDrop(event: DragEvent) {
      if (!takes(event)) return;
      event.preventDefault();
      const from = event.dataTransfer?.getData(DRAGGED_PATH) ?? "";
      const on = (event.target as Element).closest<HTMLElement>(".tree-row")?.dataset.path ?? "";
      const folder = space.byPath.has(on) ? folderOf(on) : on;
      if (folder !== folderOf(from) && !isWithin(folder, from)) askToMove(space, from, folder);
    },
  };
}

export function Tree({ space }: { space: Space }) {
  const scroller = useRef<HTMLDivElement>(null);
  const currentPath = space.current?.path;
  const [open, setOpen] = useState(() => [
    ...(recall<string[]>(space, "folders") ?? []),
    ...foldersAbove(currentPath ?? ""),
  ]);
  const items = useMemo(() => treeOf(space.entries ?? []), [space.entries]);
  const opened = useMemo(() => new Set(open), [open]);
  useLayoutEffect(() => keep(space, "folders", [...opened]), [opened]);
  const rows = useMemo(() => rowsOf(items, (path) => opened.has(path)), [items, opened]);
  const { seen, measure } = useWindow(space, scroller);
  const height = rowHeight();

  /** The one row that Tab stops at. When it goes, the row in its place takes over. */
  const [wanted, setWanted] = useState(currentPath);
  const place = useRef(0);
  const found = useMemo(() => rows.findIndex(({ item }) => item.path === wanted), [rows, wanted]);
  const stop = found >= 0 ? found : Math.min(place.current, rows.length - 1);
  place.current = stop;

  const pending = useRef<"show" | "focus">(undefined);
  useLayoutEffect(() => {
    if (!currentPath) return;
    setOpen([...new Set([...open, ...foldersAbove(currentPath)])]);
    setWanted(currentPath);
    pending.current ??= "show";
  }, [currentPath]);

  useListener([space.arranged], ({ from, to = from }) => {
    const renamed = open.map((path) =>
      isWithin(path, from) ? to + path.slice(from.length) : path,
    );
    setOpen([...new Set([...renamed, ...foldersAbove(to)])]);
    setWanted(to);
    pending.current = "focus";
  });

  const focused = useRef<Element>(undefined);
  useLayoutEffect(() => {
    // Someone else may have moved or deleted the row that had the focus.
    if (focused.current?.isConnected === false) {
      focused.current = undefined;
      if (document.activeElement === document.body) pending.current = "focus";
    }
    if (!pending.current || (pending.current === "show" && found < 0)) return;
    const row = scroller.current?.querySelector<HTMLElement>('[tabindex="0"]');
    row?.scrollIntoView({ block: "nearest" });
    if (pending.current === "focus") row?.focus();
    pending.current = undefined;
  });

  const goTo = (row: Row | undefined) => {
    if (!row || row === rows[found]) return;
    pending.current = "focus";
    setWanted(row.item.path);
  };
  const toggle = (path: string) =>
    setOpen(opened.has(path) ? open.filter((each) => each !== path) : [...open, path]);
  const activate = ({ path, entry }: Item) => {
    if (!entry) toggle(path);
    else if (entry.slug) void space.open(entry.slug);
    else downloadFile(space, path);
  };

  const typed = useRef({ letters: "", at: 0 }).current;
  const seek = ({ key, timeStamp }: KeyboardEvent) => {
    typed.letters = (timeStamp - typed.at < TYPING_PAUSE_MS ? typed.letters : "") + folded(key);
    typed.at = timeStamp;
    const from = stop + (typed.letters.length > 1 ? 0 : 1);
    const around = [...rows.slice(from), ...rows.slice(0, from)];
    goTo(around.find(({ item }) => folded(item.name).startsWith(typed.letters)));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
    const target = event.target as HTMLElement;
    const item = rows[stop]?.item;
    if (!item || altKey || ctrlKey || metaKey || target.closest(".menu")) return;
    if (target.matches("button") && (key === "Enter" || key === " ")) return;
    const { path, entry } = item;
    const page = Math.floor(seen.height / height);
    const openMenu = () => target.closest(".tree-row")?.querySelector("button")?.click();
    const keys: Record<string, (() => unknown) | false> = {
      ArrowDown: () => goTo(rows[stop + 1]),
      ArrowUp: () => goTo(rows[stop - 1]),
      PageDown: () => goTo(rows[stop + page] ?? rows.at(-1)),
      PageUp: () => goTo(rows[stop - page] ?? rows[0]),
      Home: () => goTo(rows[0]),
      End: () => goTo(rows.at(-1)),
      ArrowRight: () => entry || (opened.has(path) ? goTo(rows[stop + 1]) : toggle(path)),
      ArrowLeft: () =>
        !entry && opened.has(path)
          ? toggle(path)
          : goTo(rows.find((row) => row.item.path === folderOf(path))),
      Enter: () => activate(item),
      " ": () => activate(item),
      F2: space.canEdit && (() => askToRename(space, path)),
      Delete: space.canEdit && (() => askToDelete(space, path)),
      F10: shiftKey && openMenu,
      ContextMenu: openMenu,
    };
    const run = keys[key] || ([...key].length === 1 && (() => seek(event)));
    if (!run) return;
    event.preventDefault();
    run();
  };

  const first = Math.max(0, Math.floor(seen.top / height) - SPARE_ROWS);
  const last = Math.min(rows.length, Math.ceil((seen.top + seen.height) / height) + SPARE_ROWS);
  const near = Array.from({ length: Math.max(0, last - first) }, (_, index) => first + index);
  const drawn = [...new Set([...near, stop])].sort((a, b) => a - b);
  return (
    <div
      ref={scroller}
      class="tree"
      role="tree"
      aria-label="Documents and files"
      style={{ "--row": `${height}px`, "--rows": rows.length }}
      {...dropsOn(space)}
      onScroll={measure}
      onKeyDown={onKeyDown}
      onFocusIn={({ target }) => (focused.current = target as Element)}
    >
      {drawn.map((index) => {
        const row = rows[index];
        return (
          row && (
            <TreeRow
              key={row.item.entry?.slug ?? row.item.path}
              space={space}
              row={row}
              top={index * height}
              isOpen={opened.has(row.item.path)}
              isStop={index === stop}
              activate={() => activate(row.item)}
              onFocus={() => setWanted(row.item.path)}
            />
          )
        );
      })}
    </div>
  );
}
