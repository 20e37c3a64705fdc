// Temml, with what it lacks of the commands that texts for GitHub's MathJax use.
import temml, { type Options } from "temml";

const MACROS = {
  "\\mbox": "\\text",
  "\\require": "\\@secondoftwo{#1}{}",
  "\\displaylines": "\\begin{gathered}#1\\end{gathered}",
};
const EQNARRAY = /\\begin\s*\{eqnarray\*?\}(.*?)\\end\s*\{eqnarray\*?\}/gs;

/** No macro can stand for an environment. */
const withArrays = (tex: string) => tex.replace(EQNARRAY, "\\begin{darray}{rcl}$1\\end{darray}");

/** Temml writes a formula's own macros into those that it is given. */
const withMacros = (options: Options): Options => ({ ...options, macros: { ...MACROS } });

export const render = (tex: string, element: HTMLElement, options: Options) =>
  temml.render(withArrays(tex), element, withMacros(options));

export const renderToString = (tex: string, options: Options) =>
  temml.renderToString(withArrays(tex), withMacros(options));
