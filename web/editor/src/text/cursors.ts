// Other people's carets and selections. They are drawn in a layer over the text, so they never
// disturb its layout or a composition in progress.
import { EditorSelection, type Extension, StateEffect } from "@codemirror/state";
import {
  type EditorView,
  type LayerMarker,
  layer,
  RectangleMarker,
  ViewPlugin,
} from "@codemirror/view";
import type { Awareness } from "y-protocols/awareness";
import * as Y from "yjs";
import { displayName, hueClass } from "../lib/people";
import { absolute, type Range, relative } from "./anchors";
import { h } from "./nodes";

export interface Peer {
  client: number;
  name: string;
  cursor: unknown;
}

/** Presence is whatever a client chose to send, so nothing about its shape is taken on trust. */
export function peersOf(awareness: Awareness): Peer[] {
  return [...awareness.getStates()]
    .filter(([client, state]) => client !== awareness.clientID && state?.user)
    .map(([client, { user, cursor }]) => ({
      client,
      name: displayName(typeof user.name === "string" ? user.name : ""),
      cursor,
    }));
}

/** `from` is the peer's anchor and `to` its head. */
export function selectionOf(view: EditorView, { cursor }: Peer): Range | undefined {
  try {
    const { anchor, head } = cursor as Record<string, unknown>;
    const from = absolute(view.state, Y.createRelativePositionFromJSON(anchor));
    const to = absolute(view.state, Y.createRelativePositionFromJSON(head));
    return from === undefined || to === undefined ? undefined : { from, to };
  } catch {
    return undefined;
  }
}

class Caret implements LayerMarker {
  constructor(
    private box: RectangleMarker,
    private name: string,
    private flipped: boolean,
  ) {}

  eq(other: LayerMarker): boolean {
    return other instanceof Caret && other.name === this.name && other.box.eq(this.box);
  }

  draw(): HTMLElement {
    const element = this.box.draw();
    element.append(h("bdi", { class: this.flipped && "is-flipped" }, this.name));
    return element;
  }
}

/** A name needs about this much room to the right of its caret. */
const LABEL_ROOM_PX = 140;

/** Hidden text of more than 20 characters is not among the visible ranges, and the rest is. */
const PROBES = 48;

/** A position in a hidden tag or a fold has no place on the screen, so one near it stands in. */
function drawnNear(view: EditorView, position: number): number {
  const isDrawn = (at: number) => {
    const box = view.coordsAtPos(at);
    return box !== null && box.bottom > box.top;
  };
  if (isDrawn(position)) return position;
  const line = view.lineBlockAt(position);
  const before = view.visibleRanges.findLast(({ from }) => from <= position)?.to ?? position;
  const after = view.visibleRanges.find(({ to }) => to >= position)?.from ?? position;
  const probes = Array.from({ length: PROBES }, (_, step) => [
    Math.min(before, position) - step,
    Math.max(after, position) + step,
  ]);
  return probes.flat().find((at) => at >= line.from && at <= line.to && isDrawn(at)) ?? position;
}

function markersOf(view: EditorView, peer: Peer, more = ""): LayerMarker[] {
  const selection = selectionOf(view, peer);
  if (!selection) return [];
  const { from, to } = selection;
  const hue = hueClass(peer.name);
  const markers: LayerMarker[] = [];
  if (from !== to) {
    const range = EditorSelection.range(from, to);
    markers.push(...RectangleMarker.forRange(view, `peer-selection ${hue}`, range));
  }
  if (to >= view.viewport.from && to <= view.viewport.to) {
    const caret = EditorSelection.cursor(drawnNear(view, to));
    for (const box of RectangleMarker.forRange(view, `peer-caret ${hue} ${more}`, caret)) {
      markers.push(new Caret(box, peer.name, box.left > view.dom.clientWidth - LABEL_ROOM_PX));
    }
  }
  return markers;
}

const peersMoved = StateEffect.define();
const SHARE_EVERY_MS = 80;

const writers = new WeakMap<EditorView, Peer[]>();

/** The carets of those who stream text in. They have no presence of their own. */
export function showWriters(view: EditorView, shown: Peer[]): void {
  writers.set(view, shown);
  view.dispatch({ effects: peersMoved.of(null) });
}

export function cursors(awareness: Awareness): Extension {
  const exchange = ViewPlugin.define((view) => {
    let timer: number | undefined;
    const share = () => {
      timer = undefined;
      const { anchor, head } = view.state.selection.main;
      const cursor = { anchor: relative(view.state, anchor), head: relative(view.state, head) };
      awareness.setLocalStateField("cursor", cursor);
    };
    const receive = (_changes: unknown, origin: unknown) => {
      if (origin !== "local") queueMicrotask(() => view.dispatch({ effects: peersMoved.of(null) }));
    };
    awareness.on("change", receive);
    return {
      update({ selectionSet, focusChanged }) {
        if ((selectionSet || focusChanged) && view.hasFocus) {
          timer ??= setTimeout(share, SHARE_EVERY_MS);
        }
      },
      destroy() {
        clearTimeout(timer);
        awareness.off("change", receive);
      },
    };
  });
  const drawing = layer({
    above: true,
    class: "peer-layer",
    markers: (view) => [
      ...peersOf(awareness).flatMap((peer) => markersOf(view, peer)),
      ...(writers.get(view) ?? []).flatMap((peer) => markersOf(view, peer, "is-writing")),
    ],
    update: (update) =>
      update.docChanged ||
      update.selectionSet ||
      update.viewportChanged ||
      update.transactions.some((tr) => tr.effects.some((effect) => effect.is(peersMoved))),
  });
  return [exchange, drawing];
}
