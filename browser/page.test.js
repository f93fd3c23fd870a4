// One process for all the tests, so that they share a browser.
import "./replays.js";
import "./controls.js";
import "./drawing.js";
import "./layout.js";
import "./preferences.js";
