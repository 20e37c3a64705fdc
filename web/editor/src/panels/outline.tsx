import type { EditorView } from "@codemirror/view";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { debounce } from "../lib/signal";
import { jumpTo } from "../preview/links";
import type { Page } from "../surface/page";
import { headings } from "../syntax/headings";
import { useListener, useWindowEvent } from "../ui/hooks";
import { moveFocus } from "../ui/menu";

const REFRESH_MS = 400;
const LOOK_AHEAD_PX = 100;

type Headings = ReturnType<typeof headings>;

/** The index of the section that is at the top of the screen. */
function sectionAtTop(view: EditorView, found: Headings): number {
  const top = view.scrollDOM.getBoundingClientRect().top + LOOK_AHEAD_PX;
  const { to } = view.lineBlockAtHeight(top - view.documentTop);
  return Math.max(
    0,
    found.findLastIndex(({ end }) => end <= to),
  );
}

export function Outline({ page: { surface } }: { page: Page }) {
  const { view } = surface;
  const nav = useRef<HTMLElement>(null);
  /** Undefined while the outline is closed. */
  const [found, setFound] = useState<Headings>();
  const [current, setCurrent] = useState(0);

  const refresh = () => setFound(surface.options.outline ? headings(view.state) : undefined);
  const refreshLater = useMemo(() => debounce(REFRESH_MS, refresh), []);
  useListener([surface.configured], refresh);
  useListener([surface.updated], ({ docChanged }) => docChanged && refreshLater());
  useLayoutEffect(() => {
    if (!found) return;
    const follow = () => setCurrent(sectionAtTop(view, found));
    follow();
    view.scrollDOM.addEventListener("scroll", follow);
    return () => view.scrollDOM.removeEventListener("scroll", follow);
  }, [found]);

  /** Where the outline covers the text, it gets out of the way when the focus goes there. */
  const covers = () => !!nav.current && getComputedStyle(nav.current).position === "absolute";
  const open = found !== undefined;
  const byKey = useRef(false);
  useWindowEvent("keydown", () => (byKey.current = true));
  useWindowEvent("pointerdown", () => (byKey.current = false));
  // Not when the page opens with it: nobody has asked for it then.
  useLayoutEffect(() => {
    if (!found || !(byKey.current || (covers() && view.hasFocus))) return;
    const buttons = nav.current?.querySelectorAll("button");
    (buttons?.[sectionAtTop(view, found)] ?? nav.current)?.focus();
  }, [open]);
  useWindowEvent("focusin", ({ target }) => {
    if (open && view.dom.contains(target as Node) && covers())
      queueMicrotask(() => surface.set({ outline: false }));
  });
  useListener([surface.configured], () => {
    if (!surface.options.outline && nav.current?.contains(document.activeElement)) view.focus();
  });

  const go = (index: number) => {
    const heading = headings(view.state)[index];
    if (heading) jumpTo(view, heading.end);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") view.focus();
    else if (nav.current) moveFocus(nav.current, event);
  };

  return (
    <nav
      ref={nav}
      class="outline"
      aria-label="Outline"
      hidden={!open}
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <h2>Outline</h2>
      {found?.length === 0 && <p class="hint">Headings you add appear here.</p>}
      <ul>
        {found?.map(({ level, text }, index) => (
          <li>
            <button
              type="button"
              dir="auto"
              class={`level-${level}`}
              aria-current={index === current ? "location" : undefined}
              aria-description={`Heading ${level}`}
              tabIndex={index === current ? 0 : -1}
              onClick={() => go(index)}
            >
              {text}
            </button>
          </li>
        ))}
      </ul>
    </nav>
  );
}
