// Tints the text by who wrote it.
import { type Extension, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Api, AuthorKind } from "../lib/api";
import { hatchingOf, hueOf, Palette } from "../lib/palette";
import { displayName, lookOf } from "../lib/people";
import type { Connection } from "../sync/connection";
import { sharedParts, toShared, toView } from "./draft";

export interface Author {
  by: string;
  kind: AuthorKind;
  /** The classes of their tint. */
  tint: string;
}

type Span = Omit<Author, "tint"> & { length: number };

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

function tintsOf(view: EditorView, spans: Span[], palette: Palette): Tints {
  const builder = new RangeSetBuilder<Decoration>();
  const authors = new Map<string, Author>();
  let index = 0;
  for (const { length, by, kind } of spans) {
    const title = `${displayName(by)}${kind === "agent" ? " (agent)" : ""}`;
    const look = palette.lookOf(`${kind} ${by}`, lookOf(by));
    const tint = `authored is-${kind} ${hueOf(look)} ${hatchingOf(look)}`;
    const mark = Decoration.mark({ class: tint, attributes: { title } });
    const range = {
      from: toView(view.state, index, 1),
      to: toView(view.state, index + length, -1),
    };
    for (const { from, to } of sharedParts(view.state, range)) builder.add(from, to, mark);
    authors.set(`${kind} ${by}`, { by, kind, tint });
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
  // Its own, so that those who only comment or look on use up none of its looks.
  const palette = new Palette();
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
        else view.dispatch({ effects: setTints.of(tintsOf(view, spans, palette)) });
      } catch (error) {
        if (signal.aborted) return;
        if (!loaded) failed(error);
        pause = Math.min(MAX_PAUSE_MS, 2 * pause);
        refresh();
      }
      loaded = true;
    };
    void load();
    const stopHearing = connection.messages.on(({ events = [] }) => {
      if (events.some(({ type }) => type === "author.renamed")) refresh();
    });
    let state = connection.state.name;
    const stopListening = connection.changed.on(() => {
      const isBack = state !== "live" && connection.state.name === "live";
      state = connection.state.name;
      if (!isBack) return;
      pause = PAUSE_MS;
      refresh();
    });
    const destroy = () => {
      stop();
      stopListening();
      stopHearing();
    };
    return { update: ({ docChanged }) => docChanged && refresh(), destroy };
  });
  return [tints, loader];
}
