// Characters as a reader sees them: a Hangul syllable, a letter with its accents, a joined emoji.

const segmenter = new Intl.Segmenter(undefined, { granularity: "grapheme" });

/** Where the character that holds this offset begins. */
export function characterStart(text: string, offset: number): number {
  return segmenter.segment(text).containing(offset)?.index ?? text.length;
}

/** Where the character that holds this offset ends. */
export function characterEnd(text: string, offset: number): number {
  const found = segmenter.segment(text).containing(offset);
  return found ? found.index + found.segment.length : text.length;
}
