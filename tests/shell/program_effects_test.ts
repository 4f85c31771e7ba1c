import { effectsIn, testTable } from "../support/shell.ts";

testTable("programs that delete", effectsIn("bash"), [
  ["rm takes files", "rm -f a b", ["delete a", "delete b"]],
  ["rm -r takes folders", "rm a -fR", ["delete a (recursive)"]],
  ["--help changes nothing", "rm --help a", []],
  ["after --, it is a file's name", "rm -- a --help", ["delete a", "delete --help"]],
  ["shred's option has a value", "shred -n 3 a", ["delete a"]],
  ["trash can be undone", "trash a", ["trash a (recursive)"]],
  ["git rm expands a wildcard at any depth", "git -C a rm '*.md'", ["delete ‹a/**/*.md›"]],
  ["git rm --cached leaves the file", "git rm --cached a", []],
  ["tar can remove what it packs", "tar czf a.tgz --remove-files b", ["delete b (recursive if a folder)"]],
  ["zip can too", "zip -m a.zip b", ["delete b (recursive if a folder)"]],
  ["an unknown program does nothing", "constructor a", []],
]);

testTable("programs that write", effectsIn("bash"), [
  ["mkdir's mode is no path", "mkdir -m 700 a", ["mkdir a"]],
  ["chmod's mode may look like an option", "chmod -R -x a", ["write a"]],
  ["truncate replaces", "truncate -s 0 a", ["replace a"]],
  ["tee replaces", "tee a", ["replace a"]],
  ["tee -a adds", "tee -a a", ["write a"]],
  ["sed only reads", "sed s/x/y/ a", []],
  ["sed -i writes", "sed -i s/x/y/ a", ["write a"]],
  ["sed -e gives the script", "sed -i -e s/x/y/ a", ["write a"]],
  ["on macOS, -i has a suffix of its own", "sed -i '' s/x/y/ a; sed -i .bak -e s/x/y/ b", ["write a", "write b"]],
  ["a suffix is no bundle of options", "sed -i.before s/x/y/ a", ["write a"]],
  ["perl -pi writes", "perl -0pi -e s/x/y/ a", ["write a"]],
  ["curl -o replaces", "curl -so a b", ["replace a"]],
]);

testTable("programs that move and copy", effectsIn("bash"), [
  ["mv's target may be a folder", "mv a b", ["move a to b (recursive if a folder)", "write b", "write b/a"]],
  ["-t names the target", "cp -t a b/c", ["write a", "write a/c"]],
  ["copying the null device empties", "cp /dev/null a", ["replace a"]],
  ["rename stays in place", "rename s/x/y/ a", ["move a to a"]],
  ["rsync --delete mirrors", "rsync -a --delete a b", ["delete some ‹b/**/*›", "write b", "write b/a"]],
  ["--delay-updates deletes nothing", "rsync --delay-updates a b --log-file c", ["write b", "write b/a"]],
  ["a slash stands for the content", "rsync -a a/ b", ["write b", "write ‹b/*›"]],
  ["vault-hooks mv moves", "vault-hooks mv a b", ["move a to b (recursive if a folder)", "write b", "write b/a"]],
  ["it moves nothing in a dry run or a repair", "vault-hooks mv --dry-run a b; vault-hooks mv a b --repair", []],
  ["a heading is no file", "vault-hooks mv 'a#b' 'a#c'", []],
  ["a dry run changes nothing", "rsync -n --delete a b", []],
  ["rclone sync mirrors", "rclone sync a b", ["delete some ‹b/**/*›"]],
  ["rclone purge deletes", "rclone purge a", ["delete a (recursive)"]],
  ["robocopy /MIR mirrors", "robocopy a b //MIR", ["delete some ‹b/**/*›", "write b", "write b/a"]],
  ["robocopy /L only lists", "robocopy a b /MIR /L", []],
]);

testTable("programs that wipe", effectsIn("bash"), [
  ["dd wipes a disk", "dd if=a of=/dev/sda", ["wipe /dev/sda"]],
  ["dd replaces a file", "dd if=a of=b", ["replace b"]],
  ["mkfs has many names", "mkfs.ext4 /dev/nvme0n1", ["wipe /dev/nvme0n1"]],
  ["wipefs alone only lists", "wipefs /dev/sda", []],
  ["format takes a drive", "format D:", ["wipe D:"]],
]);
