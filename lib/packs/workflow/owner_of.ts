/** What is known of a file that one of the agent's calls has changed. */
export interface Evidence {
  /** The history is sure that the call changed it. */
  changedByAgent: boolean;
  /** Before the call it held something that is in no commit: it was modified, untracked or ignored. */
  dirtyBefore: boolean;
  /** Before the call it was exactly as this session had left it, with nobody else's work in it. */
  leftByAgent: boolean;
  /** What it holds now is the user's uncommitted work from elsewhere: moved, copied, or back from a stash. */
  cameFromUser: boolean;
}

/** Whose work a file holds. Only a file that holds the agent's alone may be committed for the user. */
export function ownerOf({ changedByAgent, dirtyBefore, leftByAgent, cameFromUser }: Evidence): "agent" | "user" {
  if (!changedByAgent || cameFromUser) return "user";
  if (dirtyBefore) return leftByAgent ? "agent" : "user";
  return "agent";
}
