// Which blocks of HTML and which diagrams are drawn, which show their source, and what is folded.
// These join and hide lines, so they belong to the state and cannot depend on what is in view.

import { syntaxTree } from "@codemirror/language";
import {
  type EditorState,
  type Range as Placed,
  StateEffect,
  StateField,
  type Transaction,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { isDark } from "../lib/theme";
import { commented, embedded, exposed } from "../preview/canvas";
import { folded } from "../structure/pairs";
import { covers, overlap } from "../structure/plans";
import type { Range } from "../text/anchors";
import { FoldButton, setOpen } from "./details";
import { Figure, hasFailed } from "./figure";
import { type Fold, lastFrom, type Unit } from "./layout";
import { nextPlan, type Plan, planOf } from "./plan";

/** The positions at which the person is working. What they lie in shows its source. */
export const setWorking = StateEffect.define<number[]>();
/** A diagram has come, or the theme has changed. */
export const refresh = StateEffect.define<"diagrams" | "theme">();

/** For each unit and each fence of the plan, whether it is drawn. For each fold, if it is closed. */
interface Choice {
  units: boolean[];
  fences: boolean[];
  folds: boolean[];
}

interface Embeds {
  plan: Plan;
  working: number[];
  /** The folds that were opened or closed here, by the position of their buttons. */
  opened: Map<number, boolean>;
  choice: Choice;
  inner: DecorationSet;
  outer: DecorationSet;
}

export const holds = ({ from, to }: Range, at: number) => from <= at && at <= to;
const inside = ({ from, to }: Range, at: number) => from < at && at < to;
const shifted = ({ from, to }: Range, by: number) => ({ from: from + by, to: to + by });

/** Whether a highlight of the range would be misplaced, or not be there at all. */
function hides(unit: Unit, range: Range): boolean {
  const { tags, visible } = unit.parts;
  const own = shifted(range, -unit.from);
  const cuts = (at: number) => {
    const tag = lastFrom(tags, at);
    return tag !== undefined && (inside(tag, at) || covers(tag, own));
  };
  if (cuts(own.from) || cuts(own.to)) return true;
  return covers(unit, range) && !visible.some((part) => overlap(part, own));
}

/** A suggestion can be read in place if it changes only words, and no more than one run of them. */
function garbles(unit: Unit, range: Range): boolean {
  const own = shifted(range, -unit.from);
  const words = lastFrom(unit.parts.visible, own.from);
  return !words || !covers(words, own) || unit.parts.tags.some((tag) => overlap(tag, words));
}

/** Each of the sorted places that one of the ranges touches, with that range. */
function* touching<Place extends Range>(places: Place[], ranges: readonly Range[]) {
  for (const range of places.length > 0 ? ranges : []) {
    let place = lastFrom(places, range.to);
    for (; place && place.to >= range.from; place = lastFrom(places, place.from - 1))
      yield [place, range] as const;
  }
}

function choose(state: EditorState, { plan, working, opened }: Omit<Embeds, Drawing>): Choice {
  const { main } = state.selection;
  const comments = state.facet(commented).filter(({ from, to }) => from < to);
  const highlights = main.empty ? comments : [...comments, main];
  const suggestions = state.facet(exposed);
  const marks = plan.folds.length > 0 ? [...comments, ...suggestions] : [];
  const dark = plan.fences.length > 0 && isDark();
  const carets = working.map((at) => ({ from: at, to: at }));
  const shown = new Set<Range>(plan.units.filter(({ tooLong }) => tooLong));
  for (const [unit] of touching(plan.units, carets)) shown.add(unit);
  for (const [unit, range] of touching(plan.units, highlights))
    if (hides(unit, range)) shown.add(unit);
  for (const [unit, range] of touching(plan.units, suggestions))
    if (garbles(unit, range)) shown.add(unit);
  for (const [fence] of touching(plan.fences, [...carets, ...suggestions])) shown.add(fence);
  for (const [fence, range] of touching(plan.fences, highlights)) {
    const ends = inside(fence, range.from) || inside(fence, range.to);
    if (ends || (range !== main && covers(fence, range))) shown.add(fence);
  }
  const isClosed = (fold: Fold) => {
    const unit = lastFrom(plan.units, fold.button);
    if (!unit || shown.has(unit)) return false;
    const marked = () =>
      holdsCaret(fold, state) || marks.some((r) => inside(fold, r.from) || inside(fold, r.to));
    return !(opened.get(fold.button) ?? (fold.open || marked()));
  };
  return {
    units: plan.units.map((unit) => !shown.has(unit)),
    fences: plan.fences.map((fence) => !shown.has(fence) && !hasFailed(fence.source, dark)),
    folds: plan.folds.map(isClosed),
  };
}

type Drawing = "choice" | "inner" | "outer";

const holdsCaret = (fold: Fold, { selection: { main } }: EditorState) => inside(fold, main.head);

const hidden = Decoration.replace({});
const collapsed = Decoration.line({ class: "md-collapsed" });

function decorate(state: EditorState, plan: Plan, choice: Choice) {
  const [inner, outer]: [Placed<Decoration>[], Placed<Decoration>[]] = [[], []];
  const drawn = plan.units.filter((_, i) => choice.units[i]);
  const inDrawn = (at: number) => (lastFrom(drawn, at)?.to ?? -1) >= at;
  for (const [i, { from, to, button, titled }] of plan.folds.entries()) {
    if (!inDrawn(button)) continue;
    const widget = new FoldButton(!choice.folds[i], titled);
    inner.push(Decoration.widget({ widget, side: -1 }).range(button));
    if (choice.folds[i]) inner.push(hidden.range(from, to));
  }
  for (const [i, { id, from, to, source }] of plan.fences.entries()) {
    const [line, inCell] = [state.doc.lineAt(from), inDrawn(from)];
    const widget = new Figure(id, source, isDark());
    const end = inCell ? to : state.doc.lineAt(to).to;
    inner.push(Decoration.widget({ widget, block: !inCell, side: 1 }).range(end));
    if (!choice.fences[i]) continue;
    inner.push(hidden.range(from, to));
    if (!inCell && /^[\s>]*$/.test(line.text.slice(0, from - line.from)))
      inner.push(collapsed.range(line.from));
  }
  for (const { from: start, parts } of drawn) {
    for (const { from, to, value } of parts.inner)
      inner.push(value.range(start + from, start + to));
    for (const { from, to, value } of parts.outer)
      outer.push(value.range(start + from, start + to));
  }
  return { inner: Decoration.set(inner, true), outer: Decoration.set(outer, true) };
}

/** A click leaves things as they are, so that no text moves under a drag or a second click. */
function workingAfter(tr: Transaction, { working, plan }: Embeds): number[] {
  for (const effect of tr.effects) if (effect.is(setWorking)) return effect.value;
  const mapped = working.map((at) => tr.changes.mapPos(at));
  if (!tr.selection || tr.isUserEvent("select.pointer")) return mapped;
  if (tr.state.readOnly || !(tr.docChanged || tr.isUserEvent("select"))) return [];
  const { anchor, empty } = tr.newSelection.main;
  return empty || tr.docChanged || sharesPlace(plan, working, anchor) ? [anchor] : [];
}

/** Whether the position is in a block that is being worked in. */
export function sharesPlace({ units, fences }: Plan, working: number[], at: number): boolean {
  return [lastFrom(units, at), lastFrom(fences, at)].some(
    (place) => place && holds(place, at) && working.some((other) => holds(place, other)),
  );
}

/** A fold that the caret or a match has opened stays open. */
function openedAfter(tr: Transaction, before: Map<number, boolean>, plan: Plan) {
  const opened = new Map([...before].map(([at, open]) => [tr.changes.mapPos(at, -1), open]));
  if (tr.selection || tr.effects.some((effect) => effect.is(setWorking) && effect.value.length))
    for (const fold of plan.folds) if (holdsCaret(fold, tr.state)) opened.set(fold.button, true);
  for (const { value } of tr.effects.filter((effect) => effect.is(setOpen)))
    opened.set(value.button, value.open);
  return opened;
}

/** For the rest of the preview, which draws the markdown in and around all this. */
function forCanvas({ plan, choice }: Embeds) {
  const units = plan.units.filter((_, i) => choice.units[i]);
  return {
    frames: plan.frames,
    drawn: units,
    cells: units.flatMap(({ from, parts }) => parts.cells.map((cell) => shifted(cell, from))),
    hidden: [
      ...plan.fences.filter((_, i) => choice.fences[i]),
      ...plan.folds.filter((_, i) => choice.folds[i]),
    ],
  };
}

export const embeds = StateField.define<Embeds>({
  create(state) {
    const given = { plan: planOf(state), working: [], opened: new Map() };
    const choice = choose(state, given);
    return { ...given, choice, ...decorate(state, given.plan, choice) };
  },
  update(before, tr) {
    const { state, startState, changes } = tr;
    const refreshed = tr.effects.find((effect) => effect.is(refresh))?.value;
    let { plan, anew } = { plan: before.plan, anew: false };
    if (tr.docChanged || syntaxTree(state) !== syntaxTree(startState))
      ({ plan, anew } = nextPlan(plan, changes, startState, state));
    if (refreshed === "theme" || state.readOnly !== startState.readOnly)
      [plan, anew] = [planOf(state, plan.found, plan.fences), true];

    const given = {
      plan,
      working: workingAfter(tr, before),
      opened: openedAfter(tr, before.opened, plan),
    };
    const choice = choose(state, given);
    if (anew || refreshed || JSON.stringify(choice) !== JSON.stringify(before.choice))
      return { ...given, choice, ...decorate(state, plan, choice) };
    const [inner, outer] = [before.inner.map(changes), before.outer.map(changes)];
    return { ...given, choice: before.choice, inner, outer };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ inner }) => inner),
    EditorView.outerDecorations.from(field, ({ outer }) => outer),
    embedded.from(field, forCanvas),
    // Not by what is drawn: the source of a fold shows just before a key has its effect.
    folded.from(field, ({ plan, opened }) =>
      plan.folds.filter(({ button, open }) => !(opened.get(button) ?? open)),
    ),
  ],
});
