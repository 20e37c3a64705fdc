// Bundles the two pages into the Python package, where the server finds them.
import { copyFile, rm } from "node:fs/promises";
import { build } from "esbuild";

const outdir = "../coedit/static";

await rm(outdir, { recursive: true, force: true });
await build({
  entryPoints: [
    "src/pages/home.ts",
    "src/pages/editor.ts",
    "src/styles/home.css",
    "src/styles/editor.css",
  ],
  entryNames: "[name]",
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
for (const name of ["home.html", "editor.html", "icon.svg"]) {
  await copyFile(`src/pages/${name}`, `${outdir}/${name}`);
}
