const HUES = 8;
/** Each hue comes plain and in two hatchings, which only tints show. */
const LOOKS = HUES * 3;

/** Gives each name a look that no other has, for as long as there are any. */
export class Palette {
  private looks = new Map<string, number>();

  /** A new name gets the hue that it would like, or else the next that is free. */
  lookOf(name: string, liked: number): number {
    let look = this.looks.get(name);
    if (look === undefined) {
      const round = [...this.looks.values()].slice(this.looks.size - (this.looks.size % HUES));
      const hatching = (this.looks.size % LOOKS) - round.length;
      let hue = liked % HUES;
      while (round.includes(hatching + hue)) hue = (hue + 1) % HUES;
      look = hatching + hue;
      this.looks.set(name, look);
    }
    return look;
  }
}

export const hueOf = (look: number) => `hue-${look % HUES}`;
export const hatchingOf = (look: number) => `hatching-${Math.floor(look / HUES)}`;
