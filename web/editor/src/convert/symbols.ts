// A symbol font draws signs for ordinary letters: in Symbol, "5 ms" reads "5 μs".

/** The signs of each run of codes, by its first code. A space is a code that is not known. */
const FONTS: Record<string, Record<number, string>> = {
  symbol: {
    33: "!∀#∃%&∋()∗+,−./0123456789:;<=>?",
    64: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
    96: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    161: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵",
    192: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
    224: "◊⟨®©™∑",
    241: "⟩∫",
  },
  wingdings: {
    67: "👍👎",
    74: "☺😐☹",
    108: "● ■□ ❑  ◆❖",
    167: "▪☐  ★",
    216: "➢",
    223: "←→↑↓",
    231: "←→↑↓",
    239: "⇦⇨⇧⇩⇔",
    251: "✗✓☒☑",
  },
  "wingdings 2": { 79: "✗✓ ☑ ☒", 163: "☐" },
  "wingdings 3": {},
  webdings: { 97: "✓", 114: "✗" },
};

/** Word also writes a sign as its code plus this, in the private use area. */
const PRIVATE = 0xf000;

/** The first of a list of font families, if that is a symbol font. */
export function symbolFont(families: string): string | undefined {
  const first = families.replace(/,.*|["']/gs, "").trim();
  return Object.hasOwn(FONTS, first) ? first : undefined;
}

/** The text as the font drew it. A character whose sign is not known stays, and is reported. */
export function asDrawn(text: string, font: string, unknown: () => void): string {
  const runs = Object.entries(FONTS[font] ?? {});
  return text.replace(/[!-\u009f¡-ÿ\uf020-\uf0ff]/g, (character) => {
    const code = character.charCodeAt(0) % PRIVATE;
    if (code === 32) return " ";
    const sign = runs.map(([first, signs]) => [...signs][code - Number(first)]).find(Boolean);
    if (sign?.trim()) return sign;
    unknown();
    return character;
  });
}
