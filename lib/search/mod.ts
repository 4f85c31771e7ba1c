// TODO
export { contentStems, cutWords } from "./content_stems.ts";
export { findChunks, scoreChunks, type ScoredChunk, sumOf, wholeLimit } from "./find_chunks.ts";
export { chunkCounts, excerpt, type QueryTerm, queryTerms, weightOf } from "./query_terms.ts";
export { addChunks, type Chunk, clearIndex, indexText, purgeRemovedTerms, removeSource } from "./write_chunks.ts";
