import { de } from "../../lib/messages/de/mod.ts";
import { en } from "../../lib/messages/en/mod.ts";
import { LocalizedError } from "../../lib/messages/localized_error.ts";
import {
  exists,
  ifPresent,
  namesIn,
  statIfPresent,
  tryTo,
  whyUnreadable,
  withReasons,
} from "../../lib/system/reading.ts";
import { assert, equal } from "../support/assert.ts";
import { testRows } from "../support/rows.ts";
import { scratch, WINDOWS, write } from "../support/scratch.ts";

const folder = write(scratch(), { "a.md": "text", "empty.md": "", "sub/b.md": "" });
const lookAt = (path) => tryTo(() => Deno.readTextFileSync(`${folder}/${path}`));

testRows("tryTo()", lookAt, [
  ["finds a file", "a.md", { kind: "found", value: "text" }],
  ["finds an empty file", "empty.md", { kind: "found", value: "" }],
  ["takes a missing file for absent", "gone.md", { kind: "absent" }],
  ["takes a path through a file for absent", "a.md/b.md", { kind: "absent" }],
  ["takes a name that is too long for absent", "x".repeat(300), { kind: "absent" }],
]);

Deno.test("tryTo() takes a folder in a file's place for unreadable", () => equal(lookAt("sub").kind, "unreadable"));

Deno.test("tryTo() hands on what was thrown", async (t) => {
  for (const error of [new Deno.errors.PermissionDenied(), new Deno.errors.NotCapable(), "no error"]) {
    await t.step(error.name ?? error, () => {
      const result = tryTo(() => {
        throw error;
      });
      equal(result, { kind: "unreadable", error });
    });
  }
});

const SHORTCUTS = [
  { name: "ifPresent()", ask: (path) => ifPresent(() => Deno.statSync(path).isDirectory), present: true },
  { name: "statIfPresent()", ask: (path) => statIfPresent(path)?.isDirectory, present: true },
  { name: "exists()", ask: exists, present: true, absent: false },
  { name: "namesIn()", ask: namesIn, present: ["b.md"], absent: [] },
];

for (const { name, ask, present, absent } of SHORTCUTS) {
  Deno.test(name, async (t) => {
    await t.step("answers for what is there", () => equal(ask(`${folder}/sub`), present));
    await t.step("answers for what is not", () => equal(ask(`${folder}/gone`), absent));
    if (WINDOWS) return;
    await t.step("throws for what cannot be told", () => {
      const loop = `${scratch()}/loop`;
      Deno.symlinkSync(loop, loop);
      assert.throws(() => ask(loop), Deno.errors.FilesystemLoop);
    });
  });
}

testRows("whyUnreadable(), in German,", (error) => whyUnreadable(error, de), [
  ["words the sandbox's refusal", new Deno.errors.NotCapable("Requires read access"), de.files.outsideGrant],
  ["words the system's refusal", new Deno.errors.PermissionDenied("os error 13"), "Zugriff verweigert"],
  ["words an error of ours", new LocalizedError((messages) => messages.files.notUtf8), de.files.notUtf8],
  ["cuts the path off any other", new Error("Is a directory (os error 21): readfile '/a'"), "Is a directory"],
]);

Deno.test("withReasons() gives each path with its reason", () => {
  const unreadable = [{ path: "a.md", error: new Deno.errors.PermissionDenied() }];
  equal(withReasons(unreadable, en), [{ path: "a.md", reason: "permission denied" }]);
});
