// What draws tracked changes, and suggestions across cells, is fetched once a document needs it.
import { whenNeeded } from "../syntax/libraries";

export const changeViews = whenNeeded(() => import("./changes"));
