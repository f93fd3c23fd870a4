// Entry point of the playground: routes on the URL fragment.
import { queryElement } from "#page/dom.js";
import { initPreferences } from "#page/preferences.js";
import { update } from "#page/state.js";
import { openDesign } from "./design/main.js";
import { isLesson, openLearn } from "./learn/main.js";

function navigate() {
  const [, name, link] = /^#?([^=]*)(?:=(.*))?/.exec(location.hash) ?? [];
  const page = name === "design" || isLesson(name) ? name : "wave";
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.getAttribute("href") === `#${page}` ? "page" : null;
  }
  queryElement("#design").hidden = page !== "design";
  queryElement("#learn").hidden = page === "design";
  if (isLesson(page)) openLearn(page);
  else openDesign(link);
}

if (/^ko\b/.test(navigator.language)) update({ language: "ko" });
initPreferences();
queryElement("#loading").remove();
addEventListener("hashchange", navigate);
navigate();
