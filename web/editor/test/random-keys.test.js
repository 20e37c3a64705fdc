// What random keys may not do to the words that they were not aimed at.
import { deepEqual, ok } from "node:assert/strict";
import { test } from "node:test";
import { ADDRESS, placesOf, session, TRAVELS, WORD } from "./random-keys";

const SEEDS = 110;

function faultOf({ key, typed, before, state, unfinished, refused }) {
  const [was, now] = [placesOf(before), placesOf(state)];
  if (!refused.length && typed?.match(WORD).some((word) => !(word in now)))
    return "typing was lost";
  // Markers that were left over may come to open a line, and are then a fence like any other.
  if (/^(~~~|```)/.test(state.doc.lineAt(state.selection.main.head).text)) return undefined;
  const { from, to } = before.selection.main;
  const [first, last] = [before.doc.lineAt(from).number, before.doc.lineAt(to).number];
  for (const { 0: word, index } of before.doc.toString().matchAll(WORD)) {
    const { number } = before.doc.lineAt(index);
    const near = number >= first - 1 && number <= last + 1;
    if (!(word in now)) {
      if (near || /^Delete /.test(key)) continue;
      return `${word} is gone`;
    }
    if (/code/.test(was[word]) || (near && [was[word], now[word]].includes(ADDRESS))) continue;
    const column = (place) => /cell \d+ (\d+)/.exec(place)?.[1];
    const moves = /column/.test(key) && column(was[word]) && column(now[word]);
    if (column(was[word]) !== column(now[word]) && !moves) return `${word} changed its column`;
    if (unfinished || /Strike|Code/.test(key)) continue;
    if (/code/.test(now[word])) return `${word} became code`;
    if (near || /Bullets|Numbers|Tasks/.test(key)) continue;
    const opensItem = /^[\s>]*([-*]|\d+\.) /;
    const line = state.doc.lineAt(state.doc.toString().indexOf(word));
    const items = (place) => place.match(/[ou]l \d+/g)?.length ?? 0;
    if (items(was[word]) && !items(now[word]) && opensItem.test(line.text))
      return `${word} left its list`;
  }
  return undefined;
}

/** Alone in a text, a person can take back every step, and gets a text that they have had. */
function faultOfTravel({ state, binding }, texts) {
  if (binding.veto) return "the step was skipped";
  return texts.has(state.doc.toString()) ? undefined : "the text is a new one";
}

test("no key moves a word out of its column or its list, and none that is typed is lost", () => {
  const faults = [];
  let edits = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const texts = new Set();
    for (const step of session(seed, 40)) {
      texts.add(step.before.doc.toString());
      edits += Number(!step.before.doc.eq(step.state.doc));
      const fault = TRAVELS.includes(step.key) ? faultOfTravel(step, texts) : faultOf(step);
      if (!fault) continue;
      faults.push(`${fault}: ${step.story}`);
      break;
    }
  }
  deepEqual(faults, []);
  ok(edits > SEEDS * 15);
});
