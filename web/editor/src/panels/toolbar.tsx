import { useRef } from "preact/hooks";
import { keyLabel } from "../lib/format";
import { positionOf } from "../review/filter";
import { placedMarks } from "../review/placement";
import { MODE_NAMES, type Mode } from "../surface/options";
import type { Page } from "../surface/page";
import type { Shortcut } from "../surface/shortcuts";
import { type ButtonProps, IconButton, isTouched, keepFocus } from "../ui/button";
import { Select } from "../ui/form";
import { useSignals } from "../ui/hooks";
import type { IconName } from "../ui/icon";
import { ReviewMenu, Tally } from "./review";
import { TableTool } from "./table";

const FORMATS = [
  "undo",
  "redo",
  "heading",
  "bold",
  "italic",
  "code",
  "link",
  "image",
  "bullets",
  "numbers",
  "task",
  "quote",
] as const;

type Format = (typeof FORMATS)[number] | "table";

/** Undo and Next are pressed many times in a row. A second Table or Link is a slip. */
const REPEATABLE: IconName[] = ["undo", "redo", "up", "down"];

interface ToolProps extends ButtonProps {
  page: Page;
  icon: IconName;
  shortcut: Shortcut;
}

function Tool({ page, icon, shortcut: { label, key, run }, ...rest }: ToolProps) {
  return (
    <IconButton
      icon={icon}
      label={label}
      title={`${label} (${keyLabel(key)})`}
      data-repeats={REPEATABLE.includes(icon) || undefined}
      onMouseDown={keepFocus}
      onClick={() => run(page.surface.view)}
      {...rest}
    />
  );
}

function Formatting({ page }: { page: Page }) {
  const { view, shortcuts, mode } = page.surface;
  const apply = (name: Format) => {
    shortcuts.Writing[name].run(view);
    // Undo may be of a decision, and then no typing follows.
    if (!(isTouched() && REPEATABLE.includes(name))) view.focus();
  };
  const tool = (name: Format) => (
    <Tool
      key={name}
      page={page}
      icon={name}
      shortcut={shortcuts.Writing[name]}
      disabled={mode === "viewing"}
      onClick={() => apply(name)}
    />
  );
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form
    <div class="group formatting" role="group" aria-label="Formatting">
      {FORMATS.map(tool)}
      <TableTool page={page}>{tool("table")}</TableTool>
    </div>
  );
}

function Steps({ page }: { page: Page }) {
  const { view, shortcuts, updated } = page.surface;
  const none = useSignals([updated], () => view.state.field(placedMarks).length === 0);
  const position = useSignals([updated], () => positionOf(view.state));
  return (
    <>
      <span class="position">{position}</span>
      <Tool page={page} icon="up" shortcut={shortcuts.Reviewing.previous} hidden={none} />
      <Tool page={page} icon="down" shortcut={shortcuts.Reviewing.next} hidden={none} />
    </>
  );
}

/** A list that kept the focus after a click would take the next letter for a mode's initial. */
function Modes({ page: { surface } }: { page: Page }) {
  const { view, mode, allowedModes } = surface;
  /** What had the focus before the click. Unset for someone who came here by the keyboard. */
  const before = useRef<HTMLElement>(undefined);
  const remember = ({ currentTarget }: Event) => {
    const focused = document.activeElement as HTMLElement;
    if (focused !== currentTarget) before.current = focused;
  };
  const giveBack = () => {
    const place = before.current;
    if (!place) return;
    (document.activeElement as HTMLElement).blur();
    if (place === view.contentDOM) view.focus();
    else place.focus({ preventScroll: true });
  };
  const choose = (chosen: Mode) => {
    surface.set({ mode: chosen });
    giveBack();
  };
  return (
    <Select
      class="mode"
      label="Mode"
      choices={allowedModes.map((value) => [value, MODE_NAMES[value]])}
      value={mode}
      data-mode={mode}
      disabled={allowedModes.length === 1}
      onValue={choose}
      onPointerDown={remember}
      // No event says that the list was closed on the mode that it had.
      onKeyDown={({ key }) => key.length === 1 && giveBack()}
      onBlur={() => (before.current = undefined)}
    />
  );
}

export function Toolbar({ page }: { page: Page }) {
  const { surface } = page;
  const { actions, shortcuts, options } = surface;
  useSignals([surface.configured]);
  return (
    <div class="toolbar">
      <Tool
        page={page}
        icon="outline"
        shortcut={shortcuts.Reading.outline}
        aria-pressed={options.outline}
      />
      <Modes page={page} />
      <Formatting page={page} />
      <Tool
        page={page}
        icon="comment"
        shortcut={shortcuts.Reviewing.comment}
        disabled={!actions.canComment}
      />
      <div class="group reviewing">
        <Tally page={page} />
        <Steps page={page} />
        <ReviewMenu page={page} />
      </div>
    </div>
  );
}
