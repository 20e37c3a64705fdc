import type { EditorView } from "@codemirror/view";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { debounce } from "../lib/signal";
import { jumpTo } from "../preview/links";
import type { Page } from "../surface/page";
import { headings } from "../syntax/headings";
import { useListener } from "../ui/hooks";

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

  const go = (index: number) => {
    const heading = headings(view.state)[index];
    // Where the outline covers the text, it gets out of the way.
    const covers = nav.current && getComputedStyle(nav.current).position === "absolute";
    if (covers) surface.set({ outline: false });
    if (heading) jumpTo(view, heading.end);
  };

  return (
    <nav ref={nav} class="outline" aria-label="Outline" hidden={!found}>
      <h2>Outline</h2>
      {found?.length === 0 && <p class="hint">Headings you add appear here.</p>}
      {found?.map(({ level, text }, index) => (
        <button
          type="button"
          dir="auto"
          class={`level-${level}`}
          aria-current={index === current ? "location" : undefined}
          onClick={() => go(index)}
        >
          {text}
        </button>
      ))}
    </nav>
  );
}
