// Runs in each page before the editor does. It reads only the DOM, as a person reads the screen.
(() => {
  // Taken before the page's clock is put under the walk's control.
  const realNow = Date.now;
  const all = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const nameOf = (button) => button.ariaLabel ?? button.textContent;
  const plain = (text) => text.replace(/[^ -~]/g, "");
  const status = () => document.querySelector("[role=status]")?.textContent ?? "";

  const statuses = [];
  new MutationObserver(() => {
    if (statuses.at(-1)?.[1] !== status()) statuses.push([realNow() / 1000, status()]);
  }).observe(document, { subtree: true, childList: true, characterData: true });

  // The editor has until the next frame to take in a key: nothing is shown before that.
  const struck = {};
  const noteKey = ({ key }) => requestAnimationFrame(() => (struck[key] = realNow() / 1000));
  addEventListener("keyup", noteKey, true);

  const clicks = [];
  const noteClick = ({ target }) => {
    const button = target.closest("button");
    if (button) clicks.push([nameOf(button), button.closest(".card")?.textContent ?? ""]);
  };
  addEventListener("click", noteClick, true);

  /** A point at which a click would reach the element. */
  function pointOn(element, box) {
    if (!element) return null;
    if (!box) element.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = box ?? element.getBoundingClientRect();
    const point = [left + width * 0.75, top + height / 2];
    return element.contains(document.elementFromPoint(...point)) ? point : null;
  }

  const areas = (selector, words) =>
    all(selector).filter(({ textContent }) => textContent.includes(words));

  window.eyes = {
    look: () => ({
      at: realNow() / 1000,
      statuses,
      boxes: all("textarea").map(({ value }) => value),
      banners: all(".banner").map(({ textContent }) => textContent),
    }),

    /** When each of these keys was taken in, once they all are. */
    struck: (keys) => keys.every((key) => struck[key]) && keys.map((key) => struck[key]),

    clicks: () => clicks.splice(0),

    cards: () =>
      all(".card").map((card) => ({
        text: card.textContent,
        buttons: all("button:enabled", card).map(nameOf),
      })),

    buttons: (names, selector, words) =>
      areas(selector, words)
        .flatMap((area) => all("button:enabled", area))
        .filter((button) => names.includes(nameOf(button))),

    button: (names, selector, words, index) =>
      pointOn(eyes.buttons(names, selector, words).at(index)),

    count: (names, selector) => eyes.buttons(names, selector, "").length,

    element: (selector, within, words) =>
      pointOn(areas(within, words).flatMap((area) => all(selector, area))[0]),

    /** The last letter of a word of the nth line that has words to type after. */
    word(lineIndex, wordIndex) {
      const line = all(".cm-line").filter(({ textContent }) => textContent.includes("."))[lineIndex];
      if (!line) return null;
      line.scrollIntoView({ block: "nearest" });
      let left = plain(line.textContent).split(" ", wordIndex + 1).join(" ").length;
      const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      for (let node = nodes.nextNode(); node; node = nodes.nextNode()) {
        for (let i = 0; i < node.length; i++) {
          if (!plain(node.data[i]) || --left > 0) continue;
          const letter = new Range();
          letter.setStart(node, i);
          letter.setEnd(node, i + 1);
          return pointOn(line, letter.getBoundingClientRect());
        }
      }
      return null;
    },

    /** Headless Chromium has no list to click in. */
    switchTo(mode) {
      const select = document.querySelector("select[aria-label=Mode]:enabled");
      const option = [...(select?.options ?? [])].find(({ text }) => text === mode);
      if (!option || option.selected) return;
      option.selected = true;
      select.dispatchEvent(new Event("change", { bubbles: true }));
    },

    /** Does nothing unless the caret is in the text, in Editing mode. */
    paste(name, bytes) {
      if (eyes.focus()?.field !== "Editing") return null;
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([Uint8Array.from(bytes)], name));
      const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
      document.activeElement.dispatchEvent(event);
      return true;
    },

    /** What became of a pasted file, and when that was seen. The caret shows its path. */
    fate(name, path) {
      const fates = { ".cm-line": path, "[data-offer=file]": name };
      const place = Object.keys(fates).find((selector) => areas(selector, fates[selector])[0]);
      return place && { written: place === ".cm-line", at: realNow() / 1000 };
    },

    /** Where a key would go now. */
    focus() {
      const element = document.activeElement;
      if (element.matches("input, textarea")) {
        if (element.readOnly) return null;
        const card = element.closest(".card")?.textContent ?? "";
        return { field: element.ariaLabel, value: element.value, card };
      }
      const selection = getSelection();
      const { focusNode, focusOffset } = selection;
      const line = all(".cm-line").find((candidate) => candidate.contains(focusNode));
      if (!element.isContentEditable || !line) return null;
      const before = new Range();
      before.setStart(line, 0);
      before.setEnd(focusNode, focusOffset);
      return {
        field: document.querySelector("select[aria-label=Mode]").selectedOptions[0].text,
        line: plain(line.textContent),
        column: plain(before.toString()).length,
        selected: plain(selection.toString()),
      };
    },
  };
})();
