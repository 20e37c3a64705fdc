// The document's menu: ways to see it, downloads, the theme and help.
import { useState } from "preact/hooks";
import { asFile } from "../lib/files";
import { chooseTheme, chosenTheme, THEMES } from "../lib/theme";
import { download } from "../lib/transfer";
import { everythingSaved, type Page, titleOf } from "../surface/page";
import type { Shortcut } from "../surface/shortcuts";
import { sharedText } from "../text/draft";
import { Action, type Attempt } from "../ui/action";
import { IconButton } from "../ui/button";
import { Menu, MenuGroup, MenuItem } from "../ui/menu";
import { type Later, withLater } from "./opening";

const part = (page: Page) => new Promise<Later>((resolve) => withLater(page, resolve));

const FORMATS = [
  { format: "markdown", extension: "md", label: "Download markdown" },
  { format: "zip", extension: "zip", label: "Download markdown with its files (zip)" },
  { format: "critic", extension: "critic.md", label: "Download with review (CriticMarkup)" },
  { format: "html", extension: "html", label: "Download HTML" },
];

function downloadsOf(page: Page) {
  const { api, connection, surface } = page;
  return FORMATS.map(({ format, extension, label }) => {
    const action = new Action((error) => surface.actions.failed.emit(error));
    const work = async ({ signal }: Attempt) => {
      // The server's copy lacks what is unsaved, and its page lacks the diagrams.
      const local = format === "html" || (format === "markdown" && !connection.saved);
      if (local && !connection.role && surface.view.state.doc.length === 0)
        throw new Error("The document has not loaded, so there is nothing to download.");
      if (!local && format !== "markdown" && connection.queue.waiting(api.slug).length > 0)
        await everythingSaved(page, signal);
      const content = !local
        ? await api.file(
            `export?format=${format}${format === "critic" ? "&authors=true" : ""}`,
            signal,
          )
        : format === "html"
          ? await surface.printer.html(titleOf(page), (await part(page)).fileOf)
          : asFile(sharedText(surface.view.state), connection.visit?.format);
      signal.throwIfAborted();
      download(content, titleOf(page), extension);
    };
    return { label, run: () => void action.run({ doing: "Downloading", work }) };
  });
}

function Views({ page }: { page: Page }) {
  const { surface } = page;
  const { options, shortcuts, view } = surface;
  const { find, source, outline } = shortcuts.Reading;
  const command = ({ label, key, run }: Shortcut) => ({
    label,
    shortcut: key,
    run: () => run(view),
  });
  return (
    <MenuGroup>
      <MenuItem {...command(find)} />
      <MenuItem {...command(outline)} checked={options.outline} />
      <MenuItem {...command(source)} checked={options.source} />
      <MenuItem
        label="Who wrote what"
        checked={options.authors}
        run={() => surface.set({ authors: !options.authors })}
      />
      <MenuItem
        label="Version history"
        run={() => withLater(page, ({ openHistory }) => openHistory(page))}
      />
    </MenuGroup>
  );
}

function MarksOnPaper({ page: { surface } }: { page: Page }) {
  const { marksOnPaper } = surface.options;
  return (
    <MenuItem
      label="Include open comments on paper and in HTML"
      checked={marksOnPaper}
      run={() => surface.set({ marksOnPaper: !marksOnPaper })}
    />
  );
}

function Themes() {
  return (
    <MenuGroup>
      {THEMES.map(([theme, label]) => (
        <MenuItem
          key={theme}
          label={label}
          checked={theme === chosenTheme()}
          run={() => chooseTheme(theme)}
        />
      ))}
    </MenuGroup>
  );
}

export function DocumentMenu({ page }: { page: Page }) {
  // A download outlasts the opening of the menu that began it.
  const [downloads] = useState(() => downloadsOf(page));
  return (
    <Menu opener={<IconButton icon="more" label="Document menu" />}>
      <Views page={page} />
      <MenuGroup>
        {downloads.map((item) => (
          <MenuItem key={item.label} {...item} />
        ))}
        <MenuItem label="Print" shortcut="Mod-p" run={() => void page.surface.printer.print()} />
        <MarksOnPaper page={page} />
      </MenuGroup>
      <Themes />
      <MenuGroup>
        <MenuItem
          label="Keyboard shortcuts"
          run={() => withLater(page, ({ openHelp }) => openHelp(page))}
        />
      </MenuGroup>
    </Menu>
  );
}
