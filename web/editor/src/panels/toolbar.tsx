import { keyLabel } from "../lib/format";
import { placedMarks } from "../review/placement";
import type { Mode } from "../surface/options";
import type { Page } from "../surface/page";
import type { Shortcut } from "../surface/shortcuts";
import { type ButtonProps, IconButton, keepFocus } from "../ui/button";
import { Select } from "../ui/form";
import { useSignals } from "../ui/hooks";
import type { IconName } from "../ui/icon";
import { ReviewMenu, Tally } from "./review";

const MODE_NAMES: Record<Mode, string> = {
  editing: "Editing",
  suggesting: "Suggesting",
  viewing: "Viewing",
};

const FORMATS = [
  "undo",
  "redo",
  "heading",
  "bold",
  "italic",
  "code",
  "link",
  "bullets",
  "numbers",
  "task",
  "quote",
  "table",
] as const;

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
  const apply = ({ run }: Shortcut) => {
    run(view);
    view.focus();
  };
  return (
    <div class="group formatting">
      {FORMATS.map((name) => (
        <Tool
          key={name}
          page={page}
          icon={name}
          shortcut={shortcuts.Writing[name]}
          disabled={mode === "viewing"}
          onClick={() => apply(shortcuts.Writing[name])}
        />
      ))}
    </div>
  );
}

function Steps({ page }: { page: Page }) {
  const { view, shortcuts, updated } = page.surface;
  const none = useSignals([updated], () => view.state.field(placedMarks).length === 0);
  return (
    <>
      <Tool page={page} icon="up" shortcut={shortcuts.Reviewing.previous} hidden={none} />
      <Tool page={page} icon="down" shortcut={shortcuts.Reviewing.next} hidden={none} />
    </>
  );
}

export function Toolbar({ page }: { page: Page }) {
  const { surface } = page;
  const { actions, shortcuts, options, mode, allowedModes } = surface;
  useSignals([surface.configured]);
  return (
    <div class="toolbar">
      <Tool
        page={page}
        icon="outline"
        shortcut={shortcuts.Reading.outline}
        aria-pressed={options.outline}
      />
      <Select
        class="mode"
        label="Mode"
        choices={allowedModes.map((value) => [value, MODE_NAMES[value]])}
        value={mode}
        data-mode={mode}
        disabled={allowedModes.length === 1}
        onValue={(chosen: Mode) => surface.set({ mode: chosen })}
      />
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
