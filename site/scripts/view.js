// The view that JupyterLab uses.
export * from "../../lrlib/classroom/widgets/view.js";
