// The example levels.
/** @import { Project } from "./project.js" */
import boxesRules from "../../examples/cookbook/boxes.toml";
import boxes from "../../examples/cookbook/boxes.txt";
import floorsRules from "../../examples/cookbook/floors.toml";
import floors from "../../examples/cookbook/floors.txt";
import iceRules from "../../examples/cookbook/ice.toml";
import ice from "../../examples/cookbook/ice.txt";
import pitRules from "../../examples/cookbook/pit.toml";
import pit from "../../examples/cookbook/pit.txt";
import switchesRules from "../../examples/cookbook/switches.toml";
import switches from "../../examples/cookbook/switches.txt";
import mineRules from "../../examples/levels/mine.toml";
import mine from "../../examples/levels/mine.txt";
import dungeonRules from "../../examples/levels/dungeon.toml";
import dungeon from "../../examples/levels/dungeon.txt";
import vaultRules from "../../examples/levels/vault.toml";
import vault from "../../examples/levels/vault.txt";

const EMPTY_LEVEL = {
  map: `S${".".repeat(15)}\n${`${".".repeat(16)}\n`.repeat(8)}${".".repeat(15)}G\n`,
  rules: `[tiles]
"." = {}
"#" = { solid = true }
"S" = { start = true }
"G" = { goal = true }
`,
};

/** @type {[messageId: string, project: Project][]} The first is the default. */
export const EXAMPLES = [
  ["playground-vault-level", { map: vault, rules: vaultRules }],
  ["playground-dungeon-level", { map: dungeon, rules: dungeonRules }],
  ["playground-mine-level", { map: mine, rules: mineRules }],
  ["playground-floors-level", { map: floors, rules: floorsRules }],
  ["playground-ice-level", { map: ice, rules: iceRules }],
  ["playground-boxes-level", { map: boxes, rules: boxesRules }],
  ["playground-pit-level", { map: pit, rules: pitRules }],
  ["playground-switches-level", { map: switches, rules: switchesRules }],
  ["playground-empty-level", EMPTY_LEVEL],
];
