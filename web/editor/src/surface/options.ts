export type Mode = "editing" | "suggesting" | "viewing";

/** How the person has chosen to see and change a document. */
export interface Options {
  mode: Mode;
  source: boolean;
  outline: boolean;
  authors: boolean;
}
