// Message IDs for the names in `wayfront-web/src/mechanics.rs`.

/**
 * By `PaletteTile.mechanic`.
 * @type {Record<string, string>}
 */
export const MECHANIC_MESSAGE_IDS = {
  floor: "playground-tile-floor",
  wall: "playground-tile-wall",
  start: "playground-tile-start",
  goal: "playground-tile-goal",
  key: "playground-tile-key",
  lock: "playground-tile-lock",
  wideLock: "playground-tile-wide-lock",
  card: "playground-tile-card",
  cardDoor: "playground-tile-card-door",
  bomb: "playground-tile-bomb",
  crackedWall: "playground-tile-cracked-wall",
  gem: "playground-tile-gem",
  spikes: "playground-tile-spikes",
  healing: "playground-tile-healing",
  pump: "playground-tile-pump",
  mud: "playground-tile-mud",
  water: "playground-tile-water",
  pit: "playground-tile-pit",
  ice: "playground-tile-ice",
  crumbling: "playground-tile-crumbling",
  box: "playground-tile-box",
  target: "playground-tile-target",
  boxOnTarget: "playground-tile-box-on-target",
  ladder: "playground-tile-ladder",
  lever: "playground-tile-lever",
  plate: "playground-tile-plate",
  gateOn: "playground-tile-gate-on",
  gateOff: "playground-tile-gate-off",
  portalA: "playground-tile-portal-a",
  portalB: "playground-tile-portal-b",
  oneWayLeft: "playground-tile-one-way-left",
  oneWayRight: "playground-tile-one-way-right",
  oneWayUp: "playground-tile-one-way-up",
  oneWayDown: "playground-tile-one-way-down",
  beltLeft: "playground-tile-belt-left",
  beltRight: "playground-tile-belt-right",
  beltUp: "playground-tile-belt-up",
  beltDown: "playground-tile-belt-down",
};

/**
 * By the names in `Palette.rules`.
 * @type {Record<string, string>}
 */
export const RULE_MESSAGE_IDS = {
  diagonal: "playground-diagonal-rule",
  gravity: "playground-gravity-rule",
  leaps: "playground-leaps-rule",
  fuel: "playground-fuel-rule",
  turns: "playground-turns-rule",
  atRest: "playground-at-rest-rule",
  covered: "playground-covered-rule",
  gems: "playground-gems-rule",
};
