import { Signal } from "../lib/signal";

export const announced = new Signal<string>();

/** Has a screen reader say what others see happen. It waits its turn, and shows nothing. */
export const announce = (text: string) => announced.emit(text);
