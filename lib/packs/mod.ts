// The features, one in each folder. A pack takes an event or a request, and returns a reply or a result.
// No pack imports another. Each is entered through its own `mod.ts`.
export {};
