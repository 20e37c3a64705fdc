// Marks the `#links` in view that lead nowhere. That takes the whole text, so it waits for a pause.
import { ensureSyntaxTree } from "@codemirror/language";
import { type Extension, Prec, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import { placeNamed } from "../syntax/headings";
import { idIn, leadsNowhere } from "./links";

const PAUSE_MS = 300;
const PARSE_MS = 20;

const checked = StateEffect.define<DecorationSet>();

const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (before, { effects, changes }) =>
    effects.find((effect) => effect.is(checked))?.value ?? before.map(changes),
  // Innermost, so that the link stays one element and this title is the one shown.
  provide: (field) => Prec.highest(EditorView.decorations.from(field)),
});

/** The links are read from the page, which has those of markdown and of HTML alike. */
function check(view: EditorView, later: () => void): void {
  const { state } = view;
  const links = [...view.contentDOM.querySelectorAll<HTMLElement>('.md-link[data-href^="#"]')];
  if (view.composing || (links.length && !ensureSyntaxTree(state, state.doc.length, PARSE_MS))) {
    later();
    return;
  }
  const found = links.flatMap((link) => {
    const id = idIn(link.dataset.href ?? "");
    if (placeNamed(state, id) !== undefined) return [];
    const [from, to] = [view.posAtDOM(link), view.posAtDOM(link, link.childNodes.length)];
    const mark = Decoration.mark({ class: "md-broken", attributes: { title: leadsNowhere(id) } });
    return from < to ? mark.range(from, to) : [];
  });
  const now = Decoration.set(found, true);
  if (!RangeSet.eq([now], [state.field(marks)])) view.dispatch({ effects: checked.of(now) });
}

const checker = ViewPlugin.define((view) => {
  let timer: number | undefined;
  const later = () => {
    clearTimeout(timer);
    timer = setTimeout(() => check(view, later), PAUSE_MS + view.state.doc.length / 1000);
  };
  later();
  return {
    docViewUpdate: later,
    update: ({ docChanged }) => docChanged && later(),
    destroy: () => clearTimeout(timer),
  };
});

export const brokenLinks: Extension = [marks, checker];
