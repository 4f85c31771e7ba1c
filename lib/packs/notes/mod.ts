// TODO
export { NOTES } from "./notes_format.ts";
export { relatedNotes } from "./related_notes.ts";
export { findBacklinks, searchNotes } from "./search_notes.ts";
