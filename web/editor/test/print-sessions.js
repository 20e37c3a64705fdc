// Prints each text of some seeded sessions, with the place of its words, for a test of the export.
import { ADDRESS, placesOf, session } from "./random-keys";

const [seeds, steps] = process.argv.slice(2).map(Number);
for (let seed = 0; seed < seeds; seed++) {
  for (const { before, state, unfinished, story } of session(seed, steps)) {
    if (unfinished || before.doc.eq(state.doc)) continue;
    const shown = Object.entries(placesOf(state)).filter(([, place]) => place !== ADDRESS);
    const seen = Object.fromEntries(shown);
    console.log(JSON.stringify({ seed, story, text: state.doc.toString(), seen }));
  }
}
