// What the converter is told and what it gives. Only types, so that it can be loaded apart.

/** The place in a line where words will go. */
export interface Surroundings {
  before: string;
  after: string;
  /** The styles that hold there already, such as "bold" or "link". */
  inside: string[];
  /** Whether it is in a block of HTML, where markdown is not read. */
  isHtml?: boolean;
  /** More of the text before and after it, whose dollars could pair with pasted ones. */
  near?: [string, string];
}

/** The path under which an `<img>` is attached, if it is. `file` has its bytes from elsewhere. */
export type PathOf = (image: Element, file?: File) => string | undefined;

/** One paste, in each form that some place needs. Line breaks in a line or a cell are "\n". */
export interface Content {
  /** As blocks of their own. */
  markdown: string;
  /** As words alone, for a table's cell. */
  words: string;
  isEmpty: boolean;
  /** Whether `words` is all there is to it: one paragraph, one cell or one line of code. */
  isPhrase: boolean;
  /** Whether it opens and ends with a paragraph, which can join the text beside it. */
  joins: { start: boolean; end: boolean };
  /** The words of its first paragraph or heading, and the blocks after that. */
  opening?: { words: string; rest: string };
  /** If it is a list, each outermost item without its marker. */
  items?: string[];
  /** If it is a table, its cells. */
  grid?: string[][];
  /** Whether `words` leaves out headings, tables or other structure. */
  isFlattened: boolean;
  /** What could not be kept, a sentence each. */
  losses: string[];
}
