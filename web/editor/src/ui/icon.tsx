/** Strokes on a 20 by 20 grid. */
const PATHS = {
  agent: "M10 2.5l1.9 5.6 5.6 1.9-5.6 1.9-1.9 5.6-1.9-5.6L2.5 10l5.6-1.9z",
  bold: "M6 4h5a3 3 0 010 6H6zM6 10h6a3 3 0 010 6H6z",
  bullets: "M8 5h9M8 10h9M8 15h9M3.5 5h.5M3.5 10h.5M3.5 15h.5",
  check: "M4 10.5l4 4 8-9",
  close: "M5 5l10 10M15 5L5 15",
  code: "M7 6l-4 4 4 4M13 6l4 4-4 4",
  comment: "M3 4h14v10H9l-4 3v-3H3zM10 6.5v5M7.5 9h5",
  down: "M5 8l5 5 5-5",
  heading: "M5 4v12M15 4v12M5 10h10",
  history: "M3 10a7 7 0 102.2-5.1L3 7M3 3v4h4M10 6.5V10l2.5 2",
  home: "M5 2.5h7l4 4v11H5zM8 10h5M8 13.5h3",
  image: "M3 4h14v12H3zM3 14l4.5-4.5 3.5 3.5 2-2 4 4M13 7.5h.01",
  italic: "M8 4h7M5 16h7M12 4L8 16",
  link: "M8 12l4-4M9 5.5l1-1a3.9 3.9 0 015.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 014.5 10l1-1",
  more: "M4 9.5v1h1v-1zM9.5 9.5v1h1v-1zM15 9.5v1h1v-1z",
  numbers: "M9 5h8M9 10h8M9 15h8M3 4.5l1.5-1v4.5M3 12.5a1.4 1.4 0 012.6 1L3 16.5h3",
  outline: "M3 5h14M7 10h10M7 15h10",
  quote: "M4 4v12M8 6h9M8 10h9M8 14h5",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 000 8h3",
  table: "M3 4h14v12H3zM3 8h14M3 12h14M10 4v12",
  task: "M3.5 3.5h13v13h-13zM7 10l2 2.5 4-5",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 010 8H9",
  up: "M5 12l5-5 5 5",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => <Strokes path={PATHS[name]} />;

export function Strokes({ path }: { path: string }) {
  return (
    <svg viewBox="0 0 20 20" class="icon" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
