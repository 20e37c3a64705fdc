// The editing surface: one CodeMirror view, set up for the current replica, role and options.
import { standardKeymap } from "@codemirror/commands";
import { Compartment, EditorState, type Extension, type StateEffect } from "@codemirror/state";
import {
  EditorView,
  keymap,
  placeholder,
  runScopeHandlers,
  type ViewUpdate,
} from "@codemirror/view";
import * as Y from "yjs";
import { Attacher } from "../attachments/attacher";
import { downloadWhenOpened } from "../attachments/download";
import { documentFiles, Files } from "../attachments/files";
import { dataFolds } from "../attachments/folding";
import { margin } from "../cards/margin";
import { dragCopies } from "../commands/dragging";
import { finding } from "../commands/finding";
import { embedding } from "../embeds/embeds";
import { type Api, atLeast } from "../lib/api";
import { characterStart } from "../lib/characters";
import { Signal } from "../lib/signal";
import { load, save } from "../lib/storage";
import { pasting } from "../paste/paste";
import { preview } from "../preview/preview";
import { Printer } from "../print/printer";
import type { Replica } from "../queue/replica";
import { inlineMarks } from "../redline/inline";
import { changeViews } from "../redline/tracking";
import { Actions } from "../review/actions";
import { closeDrafts } from "../review/opening";
import { openMarks, placement, reviewFilter } from "../review/placement";
import type { MarkStore } from "../review/store";
import { suggesting } from "../review/suggesting";
import { markupHidden, sayRefusals, suggests } from "../structure/plans";
import type { Connection } from "../sync/connection";
import { language } from "../syntax/language";
import { emojiCodes } from "../syntax/libraries";
import { definitions } from "../syntax/source";
import { authorTint } from "../text/authors";
import { binding, forgetEdits } from "../text/binding";
import { cursors } from "../text/cursors";
import { draftsField } from "../text/draft";
import { lines } from "../text/lines";
import { asLines } from "../text/returns";
import { caretMargins, tablesFollow } from "../text/scrolling";
import { wordCount } from "../text/words";
import { readable, writable } from "./access";
import { listenAnywhere } from "./anywhere";
import type { Mode, Options } from "./options";
import { removeReferences } from "./references";
import { type Shortcut, shortcutsOf } from "./shortcuts";

const READ_ONLY: Extension = [
  EditorState.readOnly.of(true),
  EditorView.editable.of(false),
  readable,
];
const HIDDEN_MARKUP = markupHidden.of((code) => Boolean(emojiCodes()?.has(code)));
const WRITING: Extension = [placeholder("Start writing, or paste some text…"), writable];

const HAS_OWN_UNDO = "input, textarea, dialog, .cm-content";

export class Surface {
  readonly view: EditorView;
  readonly actions: Actions;
  readonly files: Files;
  readonly attacher: Attacher;
  readonly printer: Printer;
  readonly shortcuts: ReturnType<typeof shortcutsOf>;
  /** The keys of the space around the document, for the help. */
  spaceShortcuts: Omit<Shortcut, "run">[] = [];
  /** Set by the menu that has the review record. */
  showRecord?: () => void;
  readonly updated = new Signal<ViewUpdate>();
  /** The mode, an option or the whole text was switched. */
  readonly configured = new Signal();
  /** The place where the person was typing has gone. */
  readonly displaced = new Signal();
  options: Options;
  mode: Mode = "viewing";

  private switchable = new Compartment();
  private added = new Compartment();
  private addition: Extension = [];
  private modes: Record<Mode, Extension>;
  private tint: Extension;
  private optionsKey: string;
  private role: string | undefined;
  /** Where the person was, while the text is away to be loaded anew. */
  private place: { caret: number; scroll: StateEffect<unknown> } | undefined;

  constructor(
    api: Api,
    private connection: Connection,
    readonly store: MarkStore,
    private nonce: string,
  ) {
    this.view = new EditorView({ extensions: EditorView.cspNonce.of(nonce) });
    this.optionsKey = `options:${api.slug}`;
    this.options = {
      mode: "editing",
      source: false,
      outline: false,
      authors: false,
      marksOnPaper: false,
      ...load(this.optionsKey),
      ...history.state,
    };
    this.actions = new Actions(this.view, api, connection, store);
    this.files = new Files(connection);
    downloadWhenOpened(this.files, (error) => this.actions.failed.emit(error));
    this.attacher = new Attacher(connection);
    this.attacher.cancelled.on((path) => removeReferences(this.view, store, path));
    const listed = () => (this.options.marksOnPaper ? openMarks(this.view.state) : []);
    this.printer = new Printer(this.view, this.files, listed, (error) =>
      this.actions.failed.emit(error),
    );
    this.updated.on((update) => this.printer.follow(update));
    this.shortcuts = shortcutsOf(this, connection);
    this.modes = {
      editing: WRITING,
      suggesting: [WRITING, suggesting(store), suggests.of(true)],
      viewing: READ_ONLY,
    };
    this.tint = authorTint(api, connection, (error) => this.actions.failed.emit(error));
    this.showText("");
    this.updated.on(({ docChanged }) => docChanged && this.returnToPlace());
    connection.replaced.on((replica) => this.load(replica.text, replica));
    connection.messages.on(({ events = [] }) => {
      // Undoing a deletion would put back words that the restore has put back already.
      if (events.some(({ type }) => type === "document.restored")) forgetEdits(this.view);
    });
    this.updated.on(({ transactions }) => {
      if (transactions.some((tr) => tr.isUserEvent("input") || tr.isUserEvent("delete")))
        this.actions.decisions.forget("redo");
    });
    // A decision is made on a card or in a menu, which may still have the focus.
    addEventListener("keydown", (event) => {
      if (event.defaultPrevented || (event.target as Element).closest?.(HAS_OWN_UNDO)) return;
      if (runScopeHandlers(this.view, event, "undo")) event.preventDefault();
    });
    const anywhere = [...Object.values(this.shortcuts.Reviewing), this.shortcuts.Reading.outline];
    listenAnywhere(this.view.contentDOM, (pressed) => {
      const shortcut = anywhere.find(({ key }) => key === pressed);
      return shortcut && (() => shortcut.run(this.view));
    });
    const stopWaiting = connection.messages.on(({ tracking, changes }) => {
      if (!tracking && !changes?.length) return;
      stopWaiting();
      void changeViews.fetched().then(() => this.view.dispatch({}));
    });
    connection.changed.on(() => {
      if (this.role === connection.role) return;
      this.role = connection.role;
      this.guardKeys();
      // The connection may report this in the middle of an update of the view.
      queueMicrotask(() => this.configure());
    });
  }

  get allowedModes(): Mode[] {
    const { role } = this.connection;
    if (atLeast(role, "editor")) return ["editing", "suggesting", "viewing"];
    return atLeast(role, "commenter") ? ["suggesting"] : ["viewing"];
  }

  set(options: Partial<Options>): void {
    this.options = { ...this.options, ...options };
    save(this.optionsKey, this.options);
    this.configure();
  }

  /** For a part that is fetched later. It takes the place of what was added before. */
  extend(addition: Extension): void {
    this.addition = addition;
    this.view.dispatch({ effects: this.added.reconfigure(addition) });
  }

  /** Moves the focus to a box whose text is on offer, so that the next keys go nowhere else. */
  catchKeys(): void {
    this.displaced.emit();
  }

  /** Shows text that is not the live document. It is read-only, as there is no replica. */
  showText(content: string): void {
    const text = new Y.Doc().getText();
    text.insert(0, content);
    this.load(text);
  }

  /** Keys must not turn from edits into suggestions, or the other way, or into nothing. */
  private guardKeys(): void {
    if (this.mode === "viewing") return;
    if (this.allowedModes.includes(this.mode)) this.options = { ...this.options, mode: this.mode };
    else if (this.view.contentDOM.contains(document.activeElement)) this.catchKeys();
  }

  private configure(): void {
    const switched = this.switched();
    if (this.mode !== "suggesting") closeDrafts(this.view);
    this.view.dispatch({ effects: this.switchable.reconfigure(switched) });
    this.configured.emit();
  }

  private switched(): Extension {
    const { mode, source, authors } = this.options;
    // A new tab starts in the mode last chosen in any. After a reload, a tab goes on in its own.
    history.replaceState({ mode }, "");
    this.mode =
      this.allowedModes.find((allowed) => allowed === mode) ?? this.allowedModes[0] ?? "viewing";
    return [
      this.modes[this.mode],
      source ? [] : [preview, embedding, HIDDEN_MARKUP],
      authors && this.connection.role ? this.tint : [],
    ];
  }

  private returnToPlace(): void {
    const { place, view } = this;
    if (!place) return;
    this.place = undefined;
    // The text may have come back empty, and this change is then the person's own first key.
    if (view.hasFocus && view.state.selection.main.head > 0) return;
    const anchor = characterStart(
      view.state.doc.toString(),
      Math.min(place.caret, view.state.doc.length),
    );
    view.dispatch({ selection: { anchor }, effects: place.scroll });
  }

  private load(text: Y.Text, replica?: Replica): void {
    const { Writing, Reading } = this.shortcuts;
    const doc = asLines(text.toString());
    const extensions = [
      EditorView.cspNonce.of(this.nonce),
      EditorView.contentAttributes.of({
        "aria-label": "Document",
        tabindex: "0",
        spellcheck: "true",
        autocorrect: "on",
        autocapitalize: "sentences",
      }),
      lines,
      draftsField,
      binding(text),
      keymap.of([
        ...Object.values(Writing),
        ...Object.values(Reading).filter((shortcut) => shortcut !== Reading.outline),
        { key: "Mod-y", run: Writing.redo.run, scope: "editor undo" },
        ...[Writing.undo, Writing.redo].map((shortcut) => ({ ...shortcut, scope: "undo" })),
        ...standardKeymap,
      ]),
      EditorView.domEventHandlers({
        // The browser's own Undo, from a menu or a shake, knows nothing of other people's edits.
        beforeinput: ({ inputType }, view) =>
          (inputType === "historyUndo" && Writing.undo.run(view)) ||
          (inputType === "historyRedo" && Writing.redo.run(view)),
      }),
      pasting(this.attacher, (reason) => this.actions.failed.emit(reason)),
      documentFiles.of(this.files),
      dataFolds,
      dragCopies,
      sayRefusals,
      language,
      definitions,
      finding(Writing.undo.run, Writing.redo.run),
      wordCount,
      placement(this.store, this.view.state.field(reviewFilter, false)),
      this.switchable.of(this.switched()),
      this.added.of(this.addition),
      inlineMarks(this.store),
      margin(this.actions),
      replica ? cursors(replica.awareness) : [],
      caretMargins,
      tablesFollow,
      EditorView.updateListener.of((update) => this.updated.emit(update)),
    ];
    const caret = this.view.state.selection.main.head;
    const selection = { anchor: Math.min(caret, doc.length) };
    if (replica?.filled !== false) this.place = undefined;
    else if (this.view.state.doc.length > 0)
      this.place = { caret, scroll: this.view.scrollSnapshot() };
    // Left at the bottom of an empty text, the view would stay at the bottom as the text arrives.
    if (!doc) this.view.scrollDOM.scrollTop = 0;
    this.view.setState(EditorState.create({ doc, selection, extensions }));
    if (doc) void this.printer.fetchAhead();
    this.configured.emit();
  }
}
