// CodeMirror, set up for a few lines of Python. book.css has the colours.

import { defaultKeymap, history, historyKeymap, indentMore, indentWithTab, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const KEYS = "Shift and Enter runs it. Escape and then Tab leaves the editor.";

export function createEditor(parent, doc, label, run, changed) {
  const runKeys = ["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run: () => (run(), true) }));
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      history(),
      keymap.of([...runKeys, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-description": KEYS }),
      EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
    ],
  });
  return {
    indent: () => (indentMore(view), view.focus()),
    undo: () => undo(view),
    replace(insert) {
      const { doc: now } = view.state;
      if (insert !== now.toString()) view.dispatch({ changes: { from: 0, to: now.length, insert } });
    },
  };
}
