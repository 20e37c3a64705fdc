export type Mode = "editing" | "suggesting" | "viewing";

export const MODE_NAMES: Record<Mode, string> = {
  editing: "Editing",
  suggesting: "Suggesting",
  viewing: "Viewing",
};

/** How the person has chosen to see and change a document. */
export interface Options {
  mode: Mode;
  source: boolean;
  outline: boolean;
  authors: boolean;
  /** Whether Print and Download HTML list the open marks. */
  marksOnPaper: boolean;
}
