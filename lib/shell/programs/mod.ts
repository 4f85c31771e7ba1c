// TODO
export { runWords } from "./run_words.ts";
