// The icons that only a space needs, apart from those of the first load.
import { Strokes } from "../ui/icon";

const PATHS = {
  add: "M10 4v12M4 10h12",
  closed: "M8 5l5 5-5 5",
  document: "M5 2.5h7l4 4v11H5zM8 10h5M8 13.5h3",
  file: "M15 9l-5.5 5.5a3.2 3.2 0 01-4.5-4.5l6-6a2.1 2.1 0 013 3l-6 6a1 1 0 01-1.5-1.5L12 6",
  folder: "M2.5 4.5h5l2 2h8v9.5h-15z",
  opened: "M5 8l5 5 5-5",
};

export function SpaceIcon({ name }: { name: keyof typeof PATHS }) {
  return <Strokes path={PATHS[name]} />;
}
