// What a paste showed and markdown cannot hold, gathered to be said.
import type { Look } from "./styles";

const COUNTED = {
  picture: [
    "picture with no web address was left out",
    "pictures with no web address were left out",
  ],
  cropped: [
    "cropped picture was left out. Copy it by itself, or take a screenshot of it",
    "cropped pictures were left out. Copy each by itself, or take a screenshot of it",
  ],
  link: ["link with no web address became text", "links with no web address became text"],
  formula: ["formula was left out", "formulas were left out"],
  drawing: ["drawing was left out", "drawings were left out"],
  icon: ["icon in a table was left out", "icons in a table were left out"],
  linkedEmbed: ["video or other embed became a link", "videos or other embeds became links"],
  embed: ["video or other embed was left out", "videos or other embeds were left out"],
};
type Counted = keyof typeof COUNTED;

export class Losses {
  private notes = new Set<string>();
  private counts = new Map<Counted, number>();
  private colours = new Set<string>();

  note(sentence: string): void {
    this.notes.add(sentence);
  }

  count(kind: Counted): void {
    this.counts.set(kind, (this.counts.get(kind) ?? 0) + 1);
  }

  /** One colour throughout is only the source's theme. A second one meant something. */
  see({ link, code, fixed, underlined, colour = "", background }: Look): void {
    if (link || code || fixed) return;
    if (underlined) this.note("Underlining was left out.");
    const ink = /^(black|windowtext|#000(000)?|rgb\(0, 0, 0\))$/.test(colour) ? "" : colour;
    this.colours.add(`${ink} on ${background}`);
    if (this.colours.size > 1) this.note("Colours were left out.");
  }

  get sentences(): string[] {
    const counted = [...this.counts].map(
      ([kind, amount]) => `${amount} ${COUNTED[kind][amount === 1 ? 0 : 1]}.`,
    );
    return [...counted, ...this.notes];
  }
}
