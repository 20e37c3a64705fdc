// Tints the text by who wrote it.
import { type Extension, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Api, AuthorKind } from "../lib/api";
import { displayName, hueClass } from "../lib/people";
import { debounce } from "../lib/signal";
import { sharedText, toView } from "./draft";

export interface Author {
  by: string;
  kind: AuthorKind;
}

interface Tints {
  decorations: DecorationSet;
  authors: Author[];
}

const REFRESH_MS = 700;

const setTints = StateEffect.define<Tints>();

export const tints = StateField.define<Tints>({
  create: () => ({ decorations: Decoration.none, authors: [] }),
  update: ({ decorations, authors }, tr) =>
    tr.effects.find((effect) => effect.is(setTints))?.value ?? {
      decorations: decorations.map(tr.changes),
      authors,
    },
  provide: (field) => EditorView.decorations.from(field, ({ decorations }) => decorations),
});

function tintsOf(view: EditorView, spans: (Author & { text: string })[]): Tints {
  const builder = new RangeSetBuilder<Decoration>();
  const authors = new Map<string, Author>();
  let index = 0;
  for (const { text, by, kind } of spans) {
    const title = `${displayName(by)}${kind === "agent" ? " (agent)" : ""}`;
    const tint = Decoration.mark({
      class: `authored is-${kind} ${hueClass(by)}`,
      attributes: { title },
    });
    builder.add(toView(view.state, index, 1), toView(view.state, index + text.length, -1), tint);
    authors.set(title, { by, kind });
    index += text.length;
  }
  return { decorations: builder.finish(), authors: [...authors.values()] };
}

export function authorTint(api: Api, failed: (error: unknown) => void): Extension {
  const loader = ViewPlugin.define((view) => {
    let stopped = false;
    let loaded = false;
    const load = async () => {
      if (stopped) return;
      try {
        const { spans } = await api.get<{ spans: (Author & { text: string })[] }>("authors");
        // The answer fits only the text it was made from. Until one does, the old tints shift along.
        if (spans.map(({ text }) => text).join("") !== sharedText(view.state)) refresh();
        else view.dispatch({ effects: setTints.of(tintsOf(view, spans)) });
      } catch (error) {
        if (!loaded) failed(error);
      }
      loaded = true;
    };
    const refresh = debounce(REFRESH_MS, load);
    void load();
    return {
      update: ({ docChanged }) => docChanged && refresh(),
      destroy() {
        stopped = true;
      },
    };
  });
  return [tints, loader];
}
