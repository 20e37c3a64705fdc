// The list of offers under the caret, and its keys.
import { EditorState, type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, showTooltip, type TooltipView } from "@codemirror/view";
import { enclosing } from "../commands/formatting";
import { idFor } from "../markdown/shown";
import { headings } from "../syntax/headings";
import { language } from "../syntax/language";
import { definitions } from "../syntax/source";
import { h } from "../text/nodes";
import { begunIn, type Offer, offersFor } from "./completing";
import type { Space } from "./space";

const LOOK_BACK = 300;
const HEADINGS_KEPT_MS = 30_000;
const LIST_ID = "link-offers";

interface Offering {
  from: number;
  isWiki: boolean;
  offers: Offer[];
  at: number;
}

/** The offer to point at, or `null` to close the list. */
const point = StateEffect.define<number | null>();
const headingsCame = StateEffect.define();

const namedHeadings = (state: EditorState) =>
  headings(state).map(({ text }) => ({ text, id: idFor(text) }));

/** Another document's headings are fetched when they are first asked for. */
function headingsIn(space: Space, view: EditorView) {
  const known = new Map<string, ReturnType<typeof namedHeadings>>();
  const fetch = async (slug: string) => {
    known.set(slug, []);
    setTimeout(() => known.delete(slug), HEADINGS_KEPT_MS);
    const { markdown: doc } = await space.apiOf(slug).get<{ markdown: string }>("state");
    known.set(
      slug,
      namedHeadings(EditorState.create({ doc, extensions: [language, definitions] })),
    );
    view.dispatch({ effects: headingsCame.of(null) });
  };
  return (state: EditorState, path: string) => {
    const slug = space.byPath.get(path)?.slug;
    if (slug === space.slug) return namedHeadings(state);
    if (slug && !known.has(slug)) fetch(slug).catch(() => known.delete(slug));
    return known.get(slug ?? "") ?? [];
  };
}

function accept(view: EditorView, { from, isWiki, offers }: Offering, index: number): void {
  const { state } = view;
  const { head } = state.selection.main;
  const rest = state.sliceDoc(head, Math.min(state.doc.lineAt(head).to, head + LOOK_BACK));
  // In a link that is closed already, the whole of its old target goes.
  const [, old = "", end] =
    (isWiki ? /^([^[\]|]*)(\|[^[\]]*\]\]|\]\])/ : /^([^()\s]*)(\)| ")/).exec(rest) ?? [];
  const insert = (offers[index]?.text ?? "") + (end ? "" : isWiki ? "]]" : ")");
  view.dispatch({
    changes: { from, to: head + old.length, insert },
    selection: { anchor: from + insert.length + (end === ' "' ? 0 : (end?.length ?? 0)) },
    effects: point.of(null),
    userEvent: "input.complete",
    scrollIntoView: true,
  });
}

function listFor(field: StateField<Offering | null>) {
  return (view: EditorView): TooltipView => {
    const dom = h("div", { id: LIST_ID, class: "choices", role: "listbox", "aria-label": "Links" });
    const draw = (offering: Offering | null) => {
      const options = offering?.offers.map(({ label, detail }, index) =>
        h(
          "div",
          {
            id: `${LIST_ID}-${index}`,
            role: "option",
            "aria-selected": String(index === offering.at),
            onmousedown: (event) => event.preventDefault(),
            onclick: () => accept(view, offering, index),
          },
          h(
            "span",
            { class: "path-name" },
            h("bdi", {}, label),
            " ",
            h("bdi", { class: "hint" }, detail),
          ),
        ),
      );
      dom.replaceChildren(...(options ?? []));
    };
    draw(view.state.field(field));
    return {
      dom,
      update: ({ state, startState }) => {
        if (state.field(field) !== startState.field(field)) draw(state.field(field));
      },
    };
  };
}

export function completion(space: Space, view: EditorView): Extension {
  const headingsOf = headingsIn(space, view);
  const offeringIn = (state: EditorState): Offering | null => {
    const { head, empty } = state.selection.main;
    const { current, entries = [], paths } = space;
    const begun = begunIn(
      state.sliceDoc(Math.max(state.doc.lineAt(head).from, head - LOOK_BACK), head),
    );
    if (!begun || !empty || !current || enclosing(state, /Code|Maths|FrontMatter/)) return null;
    const around = {
      source: current.path,
      entries,
      paths,
      headingsOf: (path: string) => headingsOf(state, path),
    };
    return {
      from: head - begun.typed.length,
      isWiki: begun.isWiki,
      offers: offersFor(around, begun),
      at: 0,
    };
  };

  const field = StateField.define<Offering | null>({
    create: () => null,
    update(offering, tr) {
      const at = tr.effects.find((effect) => effect.is(point))?.value;
      if (at === null || tr.state.readOnly) return null;
      if (offering && at !== undefined) return { ...offering, at };
      const goesOn =
        offering &&
        (tr.isUserEvent("delete") || tr.effects.some((effect) => effect.is(headingsCame)));
      if (goesOn || tr.isUserEvent("input.type")) return offeringIn(tr.state);
      if (!offering || !tr.newSelection.eq(tr.startState.selection.map(tr.changes))) return null;
      return tr.docChanged ? { ...offering, from: tr.changes.mapPos(offering.from) } : offering;
    },
  });
  const shown = (state: EditorState) => {
    const offering = state.field(field);
    return offering?.offers.length ? offering : undefined;
  };
  const create = listFor(field);

  const events = EditorView.domEventHandlers({
    keydown({ key, isComposing, altKey, ctrlKey, metaKey, shiftKey }) {
      const offering = shown(view.state);
      if (!offering || isComposing || altKey || ctrlKey || metaKey || shiftKey) return false;
      const { at, offers } = offering;
      const next = { ArrowDown: at + 1, ArrowUp: at - 1 + offers.length }[key];
      if (next !== undefined) view.dispatch({ effects: point.of(next % offers.length) });
      else if (key === "Escape") view.dispatch({ effects: point.of(null) });
      else if (key === "Enter" || key === "Tab") accept(view, offering, at);
      else return false;
      return true;
    },
  });
  return [
    field,
    Prec.highest(events),
    showTooltip.compute([field], (state) => {
      const offering = shown(state);
      return offering ? { pos: offering.from, create } : null;
    }),
    EditorView.contentAttributes.compute([field], (state): Record<string, string> => {
      const offering = shown(state);
      if (!offering) return {};
      const active = `${LIST_ID}-${offering.at}`;
      return {
        "aria-autocomplete": "list",
        "aria-controls": LIST_ID,
        "aria-activedescendant": active,
      };
    }),
  ];
}
