// What opens only at a person's wish.
export { openHelp } from "../dialogs/help";
export { openHistory } from "../dialogs/history";
export { openRecord } from "../dialogs/record";
export { openShare } from "../dialogs/share";
export { fileOf } from "../print/download";
export { BulkItems } from "./bulk";
export { FilterBar } from "./filter";
