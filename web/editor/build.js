// Bundles the pages into the Python package, where the server finds them.
import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { build } from "esbuild";

const outdir = "../coedit/static";

// The pages' policy allows no font, so Temml's styles come without the one that they name.
const withoutFonts = {
  name: "without-fonts",
  setup: ({ onLoad }) =>
    onLoad({ filter: /Temml-Local\.css$/ }, async ({ path, with: { type } }) => ({
      contents: (await readFile(path, "utf8")).replace(/@font-face\s*\{[^}]*\}/g, ""),
      loader: type ?? "css",
    })),
};

// Four unused values in lib0's `dom.js` would bring its whole schema library into the first load.
const withoutSchemas = {
  name: "without-schemas",
  setup: ({ onLoad }) =>
    onLoad({ filter: /lib0[\\/]dom\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replaceAll(
        "= $.$custom(",
        "= /* @__PURE__ */ $.$custom(",
      ),
    })),
};

// esbuild makes a chunk for each set of entries that share code, and small chunks compress badly.
// So each part that is fetched later imports the whole editor, which then stays in one piece.
const wholeEditor = {
  name: "whole-editor",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import"
        ? { path: relative("src", join(resolveDir, path)), namespace: "part" }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({
      contents: `import "./pages/editor"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: "src",
    }));
  },
};

const bundle = (pages, options) =>
  build({
    entryPoints: pages.flatMap((page) => [`src/pages/${page}.tsx`, `src/styles/${page}.css`]),
    entryNames: "[name]",
    outdir,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    plugins: [withoutFonts],
    logLevel: "warning",
    ...options,
  });

await rm(outdir, { recursive: true, force: true });
await bundle(["home", "editor"], {
  splitting: true,
  plugins: [withoutFonts, withoutSchemas, wholeEditor],
});
// By themselves, or what they share with the editor would be cut out of that.
await bundle(["space", "account"]);
await bundle([], {
  entryPoints: ["src/diagrams/worker.ts"],
  outdir: `${outdir}/diagrams`,
  splitting: true,
});
// The server runs this one itself.
await bundle([], {
  entryPoints: ["src/pages/export.ts", "src/styles/export.css"],
  outdir: `${outdir}/export`,
  format: "iife",
});
for (const name of ["home.html", "editor.html", "space.html", "account.html", "icon.svg"]) {
  await copyFile(`src/pages/${name}`, `${outdir}/${name}`);
}

// /admin is one file, since a server at its limit on open files answers only the operator's routes.
const { outputFiles } = await bundle(["admin"], { write: false });
const parts = new Map(outputFiles.map(({ path, text }) => [`/* ${basename(path)} */`, text]));
const template = await readFile("src/pages/admin.html", "utf8");
const admin = template.replace(/\/\* admin\.\w+ \*\//g, (place) => parts.get(place));
await writeFile(`${outdir}/admin.html`, admin);
