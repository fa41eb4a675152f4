// Makes a search result's excerpt from what a reader sees: no TeX, and no drawing code.

import { typeset } from "./formula.js";

const UNREAD = ".headerlink, script, style, annotation, .hide, .book-launch, .onlyprint";

Search.htmlToText = (html, anchor) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  const part = (anchor && page.getElementById(anchor.slice(1))) || page.querySelector("article");
  for (const element of part.querySelectorAll(".math")) typeset(element, "mathml");
  for (const element of part.querySelectorAll(UNREAD)) element.remove();
  return part.textContent.replace(/\s+/g, " ");
};
