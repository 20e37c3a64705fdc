// Tints the text by who wrote it.
import { type Extension, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Api, AuthorKind } from "../lib/api";
import { displayName, hueClass } from "../lib/people";
import type { Connection } from "../sync/connection";
import { toShared, toView } from "./draft";

export interface Author {
  by: string;
  kind: AuthorKind;
}

type Span = Author & { length: number };

interface Tints {
  decorations: DecorationSet;
  authors: Author[];
}

const PAUSE_MS = 700;
/** On a slow link the pause grows, so that asking for tints takes a small share of its time. */
const PAUSE_PER_WAIT = 3;
const MAX_PAUSE_MS = 30_000;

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

function tintsOf(view: EditorView, spans: Span[]): Tints {
  const builder = new RangeSetBuilder<Decoration>();
  const authors = new Map<string, Author>();
  let index = 0;
  for (const { length, by, kind } of spans) {
    const title = `${displayName(by)}${kind === "agent" ? " (agent)" : ""}`;
    const tint = Decoration.mark({
      class: `authored is-${kind} ${hueClass(by)}`,
      attributes: { title },
    });
    builder.add(toView(view.state, index, 1), toView(view.state, index + length, -1), tint);
    authors.set(title, { by, kind });
    index += length;
  }
  return { decorations: builder.finish(), authors: [...authors.values()] };
}

/** Typing comes first: tints are asked for only in a pause with all saved, and a key ends that. */
export function authorTint(
  api: Api,
  connection: Connection,
  failed: (error: unknown) => void,
): Extension {
  const loader = ViewPlugin.define((view) => {
    let request: AbortController | undefined;
    let timer: number | undefined;
    let pause = PAUSE_MS;
    let loaded = false;
    const stop = () => {
      clearTimeout(timer);
      request?.abort();
    };
    const refresh = () => {
      stop();
      timer = setTimeout(load, pause);
    };
    const load = async () => {
      if (!connection.saved) return refresh();
      request = new AbortController();
      const { signal } = request;
      const began = performance.now();
      try {
        const { spans } = await api.get<{ spans: Span[] }>("authors?lengths=true", signal);
        if (signal.aborted) return;
        pause = Math.max(
          PAUSE_MS,
          Math.min(MAX_PAUSE_MS, PAUSE_PER_WAIT * (performance.now() - began)),
        );
        // The answer fits only the text it was made from. Until one does, the old tints shift along.
        const length = spans.reduce((sum, span) => sum + span.length, 0);
        if (length !== toShared(view.state, view.state.doc.length)) refresh();
        else view.dispatch({ effects: setTints.of(tintsOf(view, spans)) });
      } catch (error) {
        if (signal.aborted) return;
        if (!loaded) failed(error);
      }
      loaded = true;
    };
    void load();
    return { update: ({ docChanged }) => docChanged && refresh(), destroy: stop };
  });
  return [tints, loader];
}
