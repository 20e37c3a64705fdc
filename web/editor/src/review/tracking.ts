// What only a document with tracked changes needs is fetched when it has some, or may get some.
import { whenNeeded } from "../syntax/libraries";

export const changeViews = whenNeeded(() => import("./changes"));
