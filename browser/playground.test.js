// One process for all the tests, so that they share a browser.
import "./playground/learn.js";
import "./playground/design.js";
import "./playground/files.js";
import "./playground/firefox.js";
