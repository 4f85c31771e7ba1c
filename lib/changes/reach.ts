/** What a call may write. */
export interface Reach {
  /** An edit writes only the files that it names. Anything else may write anywhere. */
  isEdit: boolean;
  /** The vault paths that it plainly names: no folder's files, and no wildcard's. */
  named: string[];
}
