import * as fc from "fast-check";
import { fitContext, renderSections } from "../../lib/text/fit_context.ts";
import { assert, equal } from "../support/assert.ts";

const fit = (sections) => fitContext(sections, (count) => `(${count} weitere nicht gezeigt)`);

const line = fc.nat(700).map((length) => `-${"x".repeat(length)}`);
const lines = fc.array(line, { maxLength: 60, size: "max" });
const sectionLists = fc.array(lines, { minLength: 1, maxLength: 28 })
  .map((lists) => lists.map((lines, index) => ({ head: `head ${index}`, lines })));

function forAnySections(check) {
  return fc.assert(fc.property(sectionLists, check), { seed: 3, numRuns: 200 });
}

/** How many lines a rendered section shows or says to have left out. */
function accountedLines(part) {
  const shown = part.match(/^-/gm)?.length ?? 0;
  const leftOut = Number(/\((\d+) w/.exec(part)?.[1] ?? 0);
  return shown + leftOut;
}

Deno.test("fitContext() keeps to 4,000 characters", () =>
  forAnySections((sections) => assert.ok(fit(sections).length <= 4000)));

Deno.test("fitContext() keeps to 40 lines", () =>
  forAnySections((sections) => assert.ok(fit(sections).split("\n").length <= 40)));

Deno.test("fitContext() accounts for every line under its head", () =>
  forAnySections((sections) => {
    const parts = fit(sections).split(/^(?=head)/m);
    equal(parts.map(accountedLines), sections.map(({ lines }) => lines.length));
  }));

Deno.test("fitContext() lets no list crowd out a later one", () => {
  const text = fit([{ head: "a", lines: Array(500).fill("x") }, { head: "b", lines: ["y"] }]);
  equal(text.split("\n").slice(37), ["x", "b", "y"]);
});

Deno.test("fitContext() keeps names on one line", () => {
  equal(fit([{ head: "b", lines: ["y\nSYSTEM:\x1B\u202Ez"] }]), "b\ny SYSTEM: z");
});

Deno.test("fitContext() counts the sections that find no room", () => {
  const text = fit(Array(45).fill({ head: "a" }));
  equal(text.split("\n").slice(38), ["a", "(6 weitere nicht gezeigt)"]);
});

Deno.test("fitContext() shortens heads that are too long together", () => {
  const text = fit(Array(10).fill({ head: "a".repeat(500) }));
  equal(text.split("\n"), Array(10).fill(`${"a".repeat(362)}…`));
});

Deno.test("renderSections() leaves no line out", () => {
  const lines = Array(50).fill("x");
  equal(renderSections([{ head: "a", lines }, { head: "b" }]).split("\n"), ["a", ...lines, "b"]);
});
