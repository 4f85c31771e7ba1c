// TODO
export { diagnose, type Diagnosis } from "./diagnose.ts";
