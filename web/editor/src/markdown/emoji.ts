// In a module of its own, so that the chunk which the page fetches holds only this table.
import { nameToEmoji } from "gemoji";

export const codes = new Map(Object.entries(nameToEmoji));
