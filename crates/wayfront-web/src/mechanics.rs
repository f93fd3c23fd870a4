//! The tiles and rules that the playground can add, each as a fragment of a rules file.

use wayfront::level::Rules;

/// The name of a mechanic in the playground, and one tile with the rules that it needs.
pub const TILES: &[(&str, &str)] = &[
    ("floor", "tiles.'.' = {}"),
    ("wall", "tiles.'#' = { solid = true }"),
    ("start", "tiles.S = { start = true }"),
    ("goal", "tiles.G = { goal = true }"),
    ("key", "tiles.k = { gives = { key = 1 } }\nbudgets.key = 0"),
    ("lock", "tiles.L = { opens = { key = 1 } }\nbudgets.key = 0"),
    ("wideLock", "tiles.D = { opens = { key = 1 }, joined = true }\nbudgets.key = 0"),
    ("card", "tiles.c = { gives = { card = 1 } }\nbudgets.card = 0"),
    ("cardDoor", "tiles.C = { needs = { card = 1 } }\nbudgets.card = 0"),
    ("bomb", "tiles.b = { gives = { bombs = 1 } }\nbudgets.bombs = 0"),
    ("crackedWall", "tiles.'%' = { opens = { bombs = 1 } }\nbudgets.bombs = 0"),
    ("gem", "tiles.o = { gives = { gems = 1 } }\nbudgets.gems = 0\ngoal.holds = { gems = 1 }"),
    ("spikes", "tiles.'!' = { spends = { health = 1 } }\nbudgets.health = 3"),
    ("healing", "tiles.h = { refills = [\"health\"] }\nbudgets.health = 3"),
    ("pump", "tiles.f = { refills = [\"fuel\"] }\nbudgets.fuel = 30\nstep.spends = { fuel = 1 }"),
    ("mud", "tiles.'~' = { cost = 3 }"),
    ("water", "tiles.w = { enclosed = true }"),
    ("pit", "tiles.u = { leave = [] }"),
    ("ice", "tiles._ = { slides = \"ahead\" }"),
    ("crumbling", "tiles.'*' = { collapses = true }"),
    ("box", "tiles.'$' = { box = true }"),
    ("target", "tiles.x = { target = true }\ngoal.covered = true"),
    ("boxOnTarget", "tiles.X = { box = true, target = true }\ngoal.covered = true"),
    ("ladder", "tiles.H = { climb = true }"),
    ("lever", "tiles.'/' = { toggles = [\"lever\"] }\nbudgets.lever = 0"),
    ("plate", "tiles.p = { sets = { lever = 1 } }\nbudgets.lever = 0"),
    ("gateOn", "tiles.'=' = { only_if = { lever = 1 } }\nbudgets.lever = 0"),
    ("gateOff", "tiles.- = { only_if = { lever = 0 } }\nbudgets.lever = 0"),
    ("portalA", "tiles.A = { to = \"A\" }"),
    ("portalB", "tiles.B = { to = \"B\" }"),
    ("oneWayLeft", "tiles.'<' = { enter = [\"left\"], leave = [\"left\"] }"),
    ("oneWayRight", "tiles.'>' = { enter = [\"right\"], leave = [\"right\"] }"),
    ("oneWayUp", "tiles.'^' = { enter = [\"up\"], leave = [\"up\"] }"),
    ("oneWayDown", "tiles.v = { enter = [\"down\"], leave = [\"down\"] }"),
    ("beltLeft", "tiles.'←' = { slides = \"left\" }"),
    ("beltRight", "tiles.'→' = { slides = \"right\" }"),
    ("beltUp", "tiles.'↑' = { slides = \"up\" }"),
    ("beltDown", "tiles.'↓' = { slides = \"down\" }"),
];

/// A rule of the whole level.
pub struct Rule {
    pub name: &'static str,
    /// Its first key is the one that switching it off removes.
    pub toml: &'static str,
    pub is_on: fn(&Rules) -> bool,
}

pub const RULES: &[Rule] = &[
    Rule { name: "diagonal", toml: "moves = 8", is_on: |rules| rules.diagonal },
    Rule { name: "gravity", toml: "gravity = true", is_on: |rules| rules.gravity },
    Rule {
        name: "leaps",
        toml: "[[leaps]]\noffsets = [[-1, 1], [-1, -1]]\nclear = [[-1, 0]]\n\n\
               [[leaps]]\noffsets = [[0, 2]]\nclear = [[0, 1]]\n\n\
               [[leaps]]\noffsets = [[0, -2]]\nclear = [[0, -1]]\n",
        is_on: |rules| !rules.leaps.is_empty(),
    },
    Rule {
        name: "fuel",
        toml: "step.spends = { fuel = 1 }\nbudgets.fuel = 30",
        is_on: |rules| !rules.step_spends.is_empty(),
    },
    Rule { name: "turns", toml: "step.turn_cost = 1", is_on: |rules| rules.turn_cost > 0.0 },
    Rule { name: "atRest", toml: "goal.at_rest = true", is_on: |rules| rules.goal_at_rest },
    Rule { name: "covered", toml: "goal.covered = true", is_on: |rules| rules.goal_covered },
    Rule {
        name: "gems",
        toml: "goal.holds = { gems = 1 }\nbudgets.gems = 0",
        is_on: |rules| !rules.goal_holds.is_empty(),
    },
];
