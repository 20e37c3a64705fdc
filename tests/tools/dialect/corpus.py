"""The cases that hold the editor, the engine and the export to one dialect.

Each is a text, and its top-level blocks as `type: what it shows`. White space is not compared.
"""

FAR = "Filler.\n\n" * 3000  # longer than a window of the engine's parser
FAR_BLOCKS = ["paragraph: Filler."] * 3000

# See docs/markdown.md
UNLIKE_GITHUB = {"a tilde in a word", "an indented row", "a rule under a definition"}

CASES = {
    # Front matter
    "yaml": ("---\ntitle: *A*\n---\n# B", ["frontmatter: --- title: *A* ---", "h1: B"]),
    "yaml that opens with a comment": (
        "---\n# c\ntags:\n- a\n\nb: [\n  1\n]\n...\nText",
        ["frontmatter: --- # c tags: - a b: [ 1 ] ...", "paragraph: Text"],
    ),
    "toml": (
        '+++\n# c\na = "b"\n+++\nText',
        ['frontmatter: +++ # c a = "b" +++', "paragraph: Text"],
    ),
    "empty front matter": ("---\n---\nText", ["frontmatter: --- ---", "paragraph: Text"]),
    "front matter with a BOM and CRLF": (
        "\ufeff---\r\na: b\r\n---\r\n# C\r\n",
        ["frontmatter: --- a: b ---", "h1: C"],
    ),
    "rules around a document": (
        "---\n# Offer\n\nTen euros.\n\n## Legal\n\nNo warranty.\n\n---\n\nSigned.",
        [
            *("hr:", "h1: Offer", "paragraph: Ten euros.", "h2: Legal"),
            *("paragraph: No warranty.", "hr:", "paragraph: Signed."),
        ],
    ),
    "rules around prose that starts like a key": (
        "---\nNote: read this\n\n## Legal\n\nNone.\n\n---",
        ["hr:", "paragraph: Note: read this", "h2: Legal", "paragraph: None.", "hr:"],
    ),
    "front matter that never closes": ("---\na: b\n\n# C", ["hr:", "paragraph: a: b", "h1: C"]),
    "front matter that closes too late": (
        "---\n" + "a: b\n" * 13_000 + "\n# C\n\n---",
        ["hr:", "paragraph:" + "a: b" * 13_000, "h1: C", "hr:"],
    ),
    "a heading after a BOM": ("\ufeff# A", ["h1: A"]),
    # CommonMark, where one of the parsers needed help
    "a number under a paragraph": ("1. a\n   14. b\n2. c", ["ordered_list: a 14. b c"]),
    "an indented quote mark": (">\n    > a", ["blockquote:", "code_block: > a"]),
    "brackets in a link": ("[[1]](u) and [a [b] c](u)", ["paragraph: [1] and a [b] c"]),
    "a definition in a quote": ("> [a]: u\n\n[a] [b]", ["blockquote:", "paragraph: a [b]"]),
    "escapes and entities": (r"\*a\* &amp; &#35; &no;", ["paragraph: *a* & # &no;"]),
    "strikethrough": ("~~a~~ ~b~ c~~d~~e ~~~f~~~", ["paragraph: a b cde ~~~f~~~"]),
    "a tilde in a word": ("1~2 and 3~4", ["paragraph: 1~2 and 3~4"]),
    "tasks": ("- [x] a\n- [ ] b", ["bullet_list: a b"]),
    "bare links": ("www.a.org, b@c.org", ["paragraph: www.a.org, b@c.org"]),
    "mermaid": ("```mermaid\na --> b\n```", ["code_block: a --> b"]),
    # A CR alone
    "a CR ends a line": (
        "a\r## B\rC\r-\r\n\r- d\n",
        ["paragraph: a", "h2: B", "h2: C", "bullet_list: d"],
    ),
    "a CR before a fence": (
        "a\r```\n# b\r```\r# C\n",
        ["paragraph: a", "code_block: # b", "h1: C"],
    ),
    "a CR in front matter": ("---\ra: b\r---\n# C", ["frontmatter: --- a: b ---", "h1: C"]),
    "a CR around a callout": ("a\r:::tip\r# B\n", ["paragraph: a", "callout: Tip", "h1: B"]),
    # Under a link definition
    "an indented line under a definition": ("[a]: u\n    B\n===", ["definition:", "h1: B"]),
    "a number under definitions": ("[a]: u\n[b]: v\n2. C\n---", ["definition:", "h2: 2. C"]),
    "a tag under a definition": ("[a]: u\n<br>\n# C", ["definition:", "paragraph:", "h1: C"]),
    "an unquoted line under a definition": ("> [a]: u\nb\n===", ["blockquote: b ==="]),
    "a rule under a definition": ("[a]: u\n---\nb", ["definition:", "hr:", "paragraph: b"]),
    "many indented definitions": (
        "[a]: u\n" + "    [b]: v\n" * 1000 + "# C",
        ["definition:", "h1: C"],
    ),
    "a line under an empty nested item": ("- a\n  * \nb\n===", ["bullet_list: a * b ==="]),
    "a quote between dollars": ("$$\n> - a\n\n# B", ["paragraph: $$", "blockquote: a", "h1: B"]),
    "a heading of HTML": ("<h2>Legal</h2>\n\na", ["html: Legal", "paragraph: a"]),
    # Other scripts
    "emphasis beside wide punctuation": (
        "**「重要」**です。「**重要**」です",
        ["paragraph: **「重要」**です。「重要」です"],
    ),
    "emphasis in other scripts": (
        "*שלום* **مرحبا** *ไทย*คำ **हिन्दी**",
        ["paragraph: שלום مرحبا ไทยคำ हिन्दी"],
    ),
    # Tables
    "an item that looks like a table's dashes": (
        "a|b\n- | -",
        ["paragraph: a|b", "bullet_list: | -"],
    ),
    "a space after the dashes": ("|a|b|\n|-|-| \n|c|d|", ["table: a b c d"]),
    "a rule under a table": ("|a|\n|-|\n|b|\n---\nc", ["table: a b", "hr:", "paragraph: c"]),
    "a table in a quote": ("> a\n> |b|\n> |-|\nc", ["blockquote: a b", "paragraph: c"]),
    "a table under a line with a pipe": ("a|b\n|c|\n|-|", ["paragraph: a|b", "table: c"]),
    "an indented row": ("|a|\n|-|\n    |b|", ["table: a b"]),
    "a long table": ("|a|b|\n|-|-|\n" + "|*c*|d|\n" * 5000, ["table: a b" + " c d" * 5000]),
    "a break and a pipe in a cell": ("|a<br>b `c\\|d`|\n|-|", ["table: a b c|d"]),
    # HTML
    "safe tags": ("<kbd>A</kbd> <sub>b</sub><!-- c -->", ["paragraph: A b"]),
    "other tags": (
        "A <script> List<String>\n\n# B",
        ["paragraph: A <script> List<String>", "h1: B"],
    ),
    "a block of safe HTML": (
        "<details>\n<summary>A &amp; *b*</summary>\n\n*c*\n\n</details>",
        ["html: A & *b*", "paragraph: c", "html:"],
    ),
    "a block of other HTML": (
        "<style>\n\n# a\n</style>\n# B",
        ["html: <style> # a </style>", "h1: B"],
    ),
    "a tag that closes itself": ('<img alt="A" />\n# b\n\n# C', ["html: A # b", "h1: C"]),
    "HTML before a blank line with a CR": ("<div>\r\n\r\n# A\n", ["html:", "h1: A"]),
    "HTML in a quote": ("> <div>\n> a\n>\n> *b*", ["blockquote: a b"]),
    "a heading in a comment": ("<!--\n\n# a\n-->\n# B", ["html:", "h1: B"]),
    # Footnotes
    "footnotes": (
        "A[^b] b![^A] [^c]\n\n[^a]: One\n[^b]: Two\n\n    **More**\n\nEnd",
        [
            *("paragraph: A b! [^c]", "footnote_definition: One"),
            *("footnote_definition: Two More", "paragraph: End"),
        ],
    ),
    "a footnote and a link defined far away": (
        f"A[^n] [b]\n\n{FAR}[^n]: C\n\n[b]: u",
        ["paragraph: A b", *FAR_BLOCKS, "footnote_definition: C", "definition:"],
    ),
    "a link defined twice": (
        f"[a]: first\n\n{FAR}[a]\n\n[a]: second",
        ["definition:", *FAR_BLOCKS, "paragraph: a", "definition:"],
    ),
    # Maths
    "inline maths": (
        r"$a_{1} + b_{2}$ $p^*q^*$ $\{x\}$",
        [r"paragraph: $a_{1}+b_{2}$ $p^*q^*$ $\{x\}$"],
    ),
    "maths in backticks": ("$`a*b*`$", ["paragraph: $`a*b*`$"]),
    "prices": ("$5 *and* $10, US$5-*or*-US$6", ["paragraph: $5 and $10, US$5-or-US$6"]),
    "dollars in a bare address": (
        "See https://example.org/$b$/c and $d$",
        ["paragraph: See https://example.org/$b$/c and $d$"],
    ),
    "a dollar before code": ("$2, `${a}`, `${b}`,`$c`", ["paragraph: $2, ${a}, ${b},$c"]),
    "display maths": ("$$\na \\\\\n=\n+ c\n$$\n# D", ["paragraph: $$ a \\\\ = + c $$", "h1: D"]),
    "display maths in a quote": ("> A\n> $$\n> b\n> - c\n> $$", ["blockquote: A $$ b - c $$"]),
    "dollars that never close": ("$$\nA\n=\n\n$$", ["h1: $$ A", "paragraph: $$"]),
    "dollars in code": ("    $$\nA\n-\n$$", ["code_block: $$", "h2: A", "paragraph: $$"]),
    "maths wherever a window ends": ("$$\na\n=\nb\n$$\n\n" * 3000, ["paragraph: $$a=b$$"] * 3000),
    # Emoji, heading ids and wiki links
    "emoji": (
        ":tada: :+1: :no_such: 1:100:2 `:tada:`",
        ["paragraph: 🎉 👍 :no_such: 1:100:2 :tada:"],
    ),
    "a badge in a heading": ("# Team [![Count](a.svg)](b)", ["h1: Team Count"]),
    "heading ids": (
        "# A {#b}\n## :tada: Café, `x`!\n## B\nB\n-",
        ["h1: A", "h2: 🎉 Café, x!", "h2: B", "h2: B"],
    ),
    "wiki links": ("[[A b]] [[c#d|E]] ![[f.png]]", ["paragraph: A b E ![[f.png]]"]),
    "Obsidian's images": (
        "![[a #1.PNG|20x9]] ![[b.svg|A b]] \\![[c.png]] ![[d]]\n\n| ![[e.png\\|5]] |\n|-|",
        [
            "paragraph: ![[a #1.PNG|20x9]] ![[b.svg|A b]] ![[c.png]] ![[d]]",
            "table: ![[e.png|5]]",
        ],
    ),
    "a defined name in two brackets": ("[[a]]\n\n[a]: u", ["paragraph: [a]", "definition:"]),
    # Callouts
    "an alert": ("> [!WARNING]\n> Hot.", ["blockquote: Warning Hot."]),
    "Obsidian's callout": ("> [!faq]- *Why*\n> So.", ["blockquote: Why So."]),
    "an alert's label later in a quote": ("> A\n> [!NOTE]", ["blockquote: A [!NOTE]"]),
    "MkDocs' callouts": (
        '!!! note\n\n    *A*\n\n    ??? tip "B"\n        # C\n!!! bug\nD',
        ["callout: Note A B C", "callout: Bug", "paragraph: D"],
    ),
    "a callout between list items": (
        "1) a\n!!! note\n    b\n1) c",
        ["ordered_list: a", "callout: Note b", "ordered_list: c"],
    ),
    "Docusaurus' callouts": (
        ":::tip[*A*]\n## B\n:::\n::: note\nC\n:::",
        ["callout: A", "h2: B", "callout:", "callout: Note", "paragraph: C", "callout:"],
    ),
    "callouts in code": ("```\n:::tip\n!!! note\n```", ["code_block: :::tip !!! note"]),
    # Outside the dialect
    "other dialects": (
        '==a== ^b^ {% c %}\n\n=== "Tab"\n\nTerm\n: d',
        ["paragraph: ==a== ^b^ {% c %}", 'paragraph: === "Tab"', "paragraph: Term : d"],
    ),
}
