import { linkResolver } from "../../lib/links/link_resolver.ts";
import { testRows } from "../support/rows.ts";

const PUMPS = ["Z/Pump.md", "Garden/Water/Pump.md", "Garden/Water/Old/Pump.md"];

testRows("among namesakes, a link finds", ([files, path, from]) => linkResolver(files)(path, from), [
  ["one anywhere below its note's folder", [PUMPS, "Pump", "Garden/Beds.md"], "Garden/Water/Pump.md"],
  ["the shortest path, if none is there", [PUMPS, "Pump", "Cellar/Beds.md"], "Z/Pump.md"],
  ["the shortest path, from the root", [PUMPS, "Pump", "Home.md"], "Z/Pump.md"],
  ["the exact path before all", [[...PUMPS, "Pump.md"], "Pump", "Garden/Water/Beds.md"], "Pump.md"],
  ["a tail below its folder", [["A/x/n.md", "B/deep/x/n.md"], "x/n", "B/b.md"], "B/deep/x/n.md"],
  ["a tail that starts inside a name", [PUMPS, "ter/Pump", "Home.md"], "Garden/Water/Pump.md"],
  ["a folder that starts as its own does", [["Z/n.md", "Gardening/n.md"], "n", "Garden/a.md"], "Gardening/n.md"],
  ["the same in any order of the files", [["B/n.md", "A/n.md"], "n", "Home.md"], "A/n.md"],
  ["only one place by a relative path", [PUMPS, "./Pump", "Garden/Beds.md"], undefined],
  ["only one place by a path from the root", [PUMPS, "/Water/Pump", "Home.md"], undefined],
]);
