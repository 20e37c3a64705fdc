// Words beside a callout's name would unmake the callout, so what lands there goes into its body.
import type { TransactionSpec } from "@codemirror/state";
import { calloutMarkersAt } from "../structure/callouts";
import { endOf } from "../structure/grid";
import { trial } from "../structure/plans";
import { marginAfter, Spot } from "./spot";

/** The margin of the callout's body, if the caret is on the marks that end its first line. */
export function bodyMargin({ state, from, to }: Spot): string | undefined {
  const markers = from === to ? calloutMarkersAt(state, from) : undefined;
  return markers && marginAfter(markers);
}

/** What `place` gives on a new first line of the body. Undefined if the spot is on no such marks. */
export function intoBody(
  spot: Spot,
  place: (body: Spot) => TransactionSpec | undefined,
): TransactionSpec | undefined {
  const margin = bodyMargin(spot);
  if (margin === undefined) return undefined;
  const [from, insert] = [endOf(spot.line), spot.ended(`\n${margin}`)];
  const opened = spot.state.changes({ from, insert });
  const state = trial(spot.state, opened);
  const at = from + insert.length;
  const spec = place(new Spot(state, { from: at, to: at }));
  return spec && { ...spec, changes: opened.compose(state.changes(spec.changes)) };
}
