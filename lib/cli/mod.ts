// The `vault-hooks` command. `main.ts` is the table of all commands, and loads the file of the one that is called.
// Each parses its options, calls a pack or the install, and prints the result. Nothing imports this folder.
export {};
