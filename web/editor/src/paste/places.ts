// Where a paste is to land once its files have been read, while typing and other edits go on.
import type { TransactionSpec } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import { suggests } from "../structure/plans";
import type { Range } from "../text/anchors";
import { Spot } from "./spot";

export interface Place extends Range {
  /** The words that were selected. */
  words: string;
  suggesting: boolean;
}

export class Places {
  private kept = new Set<Place>();
  private isLanding = false;

  constructor(private view: EditorView) {}

  /** The selection as it is now, until `release`. */
  keep(): Place {
    const { state } = this.view;
    const { from, to } = state.selection.main;
    const place = { from, to, words: state.sliceDoc(from, to), suggesting: state.facet(suggests) };
    this.kept.add(place);
    return place;
  }

  release(place?: Place): void {
    if (place) this.kept.delete(place);
    else this.kept.clear();
  }

  /** What is typed at a place comes after it, and an earlier paste that lands there before it. */
  update({ transactions }: ViewUpdate): void {
    for (const place of this.kept) {
      for (const tr of transactions) {
        const side = this.isLanding ? 1 : -1;
        place.from = tr.changes.mapPos(place.from, side);
        place.to = Math.max(place.from, tr.changes.mapPos(place.to, side));
      }
    }
  }

  /** Undefined if the text was locked or replaced, or edits have turned into suggestions or back. */
  spotAt(place: Place): Spot | undefined {
    const { state } = this.view;
    const { from, to, words, suggesting } = place;
    if (!this.kept.has(place) || state.readOnly || state.facet(suggests) !== suggesting)
      return undefined;
    // Words that have changed are no longer those that the person meant to replace.
    return new Spot(state, { from, to: state.sliceDoc(from, to) === words ? to : from });
  }

  /** The caret follows only if it is still at the place. */
  land(spot: Spot, spec: TransactionSpec | undefined): void {
    if (!spec) return;
    const { state } = this.view;
    const { from, to } = state.selection.main;
    const waited = from === spot.from && to === spot.to;
    const selection = waited ? spec.selection : state.selection.map(state.changes(spec.changes), 1);
    this.isLanding = true;
    this.view.dispatch({ ...spec, selection, userEvent: "input.paste", scrollIntoView: waited });
    this.isLanding = false;
  }
}
