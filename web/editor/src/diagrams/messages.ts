// What the page and the worker that draws its diagrams say to each other.

export interface Order {
  source: string;
  dark: boolean;
}

export interface Label {
  words: string;
  x: number;
  y: number;
}

export interface Drawn {
  /** A `data:` address of an SVG. Only as an image does it run nothing and fetch nothing. */
  url: string;
  width: number;
  height: number;
  alt: string;
  labels: Label[];
}

export interface Failed {
  /** A sentence for the reader. */
  fault: string;
  /** Mermaid could not be fetched, so the same diagram may be drawn later. */
  passing?: boolean;
}

export type Diagram = Drawn | Failed;

export const UNFETCHED: Failed = {
  fault: "The library that draws diagrams could not be fetched from the server.",
  passing: true,
};
