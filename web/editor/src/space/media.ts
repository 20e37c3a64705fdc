import { useSignals } from "../ui/hooks";

export function useMedia(query: string): boolean {
  const on = (listener: (event: unknown) => void) => {
    const media = matchMedia(query);
    media.addEventListener("change", listener);
    return () => media.removeEventListener("change", listener);
  };
  return useSignals([{ on }], () => matchMedia(query).matches);
}
