// Sets a formula that Sphinx has left between \( \) or \[ \].

import katex from "katex";

export function typeset(element, output = "htmlAndMathml") {
  const options = { displayMode: element.tagName === "DIV", throwOnError: false, output };
  katex.render(element.textContent.trim().slice(2, -2), element, options);
}
