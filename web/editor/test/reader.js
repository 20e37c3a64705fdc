// The editor's reading of texts, for tests/tools/dialect to compare. JSON in, and JSON out.
import { readFileSync } from "node:fs";
import { dialect } from "../src/markdown/dialect";
import { codes } from "../src/markdown/emoji";
import { labelsIn } from "../src/markdown/labels";
import { headingIds, headingLevel, shownText } from "../src/markdown/shown";
import { htmlOfTree } from "../src/print/blocks";
import { asLines } from "../src/text/returns";

const TYPES = {
  Paragraph: "paragraph",
  BulletList: "bullet_list",
  OrderedList: "ordered_list",
  Blockquote: "blockquote",
  FencedCode: "code_block",
  CodeBlock: "code_block",
  Table: "table",
  HorizontalRule: "hr",
  HTMLBlock: "html",
  CommentBlock: "html",
  Footnote: "footnote_definition",
  LinkReference: "definition",
  FrontMatter: "frontmatter",
  Callout: "callout",
  CalloutFence: "callout",
};
const TAGS = {
  BulletList: "ul",
  OrderedList: "ol",
  ListItem: "li",
  Blockquote: "blockquote",
  FencedCode: "pre",
  CodeBlock: "pre",
  Table: "table",
  TableHeader: "tr",
  TableRow: "tr",
  HorizontalRule: "hr",
};

const parser = dialect();
const { texts, entities } = JSON.parse(readFileSync(0, "utf8"));

function reading(written) {
  const markdown = asLines(written);
  const tree = parser.parse(markdown);
  const read = (from, to) => markdown.slice(from, to);
  const labels = labelsIn(tree, read);
  const source = {
    read,
    labels: () => labels,
    entity: (written) => entities[written] ?? written,
    emoji: (code) => codes.get(code),
  };
  const [blocks, headings] = [[], []];
  let [line, counted] = [1, 0];
  for (let block = tree.topNode.firstChild; block; block = block.nextSibling) {
    line += read(counted, block.from).split("\n").length - 1;
    counted = block.from;
    const [nested, notes] = [[], []];
    block.cursor().iterate(({ name, node }) => {
      if (headingLevel(name)) headings.push(node);
      const tag = headingLevel(name) ? `h${headingLevel(name)}` : TAGS[name];
      if (name === "Footnote") notes.push(node);
      if (tag && node.from >= (notes.at(-1)?.to ?? 0)) nested.push(tag);
    });
    const type = headingLevel(block.name) ? `h${headingLevel(block.name)}` : TYPES[block.name];
    const [text, ...noted] = [block, ...notes].map((node) => shownText(node, source));
    blocks.push({ type, line, nested, text, notes: noted });
  }
  return { blocks, ids: headingIds(headings, source), paper: htmlOfTree(tree, source) };
}

process.stdout.write(
  JSON.stringify({ readings: texts.map(reading), emoji: Object.fromEntries(codes) }),
);
