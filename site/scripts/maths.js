// Sphinx loads this on each page that has a formula.

import { typeset } from "./formula.js";

for (const element of document.querySelectorAll(".math")) typeset(element);
