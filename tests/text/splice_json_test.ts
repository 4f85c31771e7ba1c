import { parseTree } from "jsonc-parser";
import { appendToList, hasSiblings, removeEntry } from "../../lib/text/splice_json.ts";
import { testRows } from "../support/rows.ts";

testRows("appendToList()", ([text, path, item]) => appendToList(text, parseTree(text), path, item), [
  ["adds after the last item", ['{\n  "a": [\n    1\n  ]\n}', ["a"], 2], '{\n  "a": [\n    1,\n    2\n  ]\n}'],
  ["fills an empty list", ['{\n  "a": []\n}', ["a"], 1], '{\n  "a": [\n    1\n  ]\n}'],
  ["makes what is missing", ["{}", ["a", "b"], 1], '{\n  "a": {\n    "b": [\n      1\n    ]\n  }\n}'],
  [
    "takes the text's indentation and line ends",
    ['{\r\n\t"a": []\r\n}', ["a"], { b: 1 }],
    '{\r\n\t"a": [\r\n\t\t{\r\n\t\t\t"b": 1\r\n\t\t}\r\n\t]\r\n}',
  ],
  ["leaves the neighbours as written", ['{"z":1.0,"a":[ 1 ] }', ["a"], 2], '{"z":1.0,"a":[ 1,\n    2 ] }'],
]);

testRows("removeEntry()", ([text, path]) => removeEntry(text, parseTree(text), path), [
  ["takes the first item with the comma after it", ["[1, 2, 3]", [0]], "[2, 3]"],
  ["takes a later item with the comma before it", ["[1, 2, 3]", [1]], "[1, 3]"],
  ["takes the last item", ["[\n  1,\n  2\n]", [1]], "[\n  1\n]"],
  ["leaves an empty list of the only item", ['{"a": [\n  1\n]}', ["a", 0]], '{"a": []}'],
  ["takes a property with its key", ['{"z":1.0, "a": [1]}', ["a"]], '{"z":1.0}'],
  ["leaves an empty object of the only property", ['{\n  "a": 1\n}\n', ["a"]], "{}\n"],
]);

testRows("hasSiblings() of", (path) => hasSiblings(parseTree('{"a": [1], "b": {"c": [1, 2]}}'), path), [
  ["one of two items", ["b", "c", 0], true],
  ["the only item", ["a", 0], false],
  ["one of two properties", ["a"], true],
  ["the only property", ["b", "c"], false],
]);
