// The URL's fragment is the page's state: controls change it, and `render` shows it.

const go = (route) => (location.hash = linkTo(route));
const open = (story) => go({ story, view: currentRoute().view });
const map = storyMap(open);
let shownRoute = null;

async function render() {
  const [fragment, route] = [location.hash, currentRoute()];
  const { story, other, view, scene, missing } = route;
  const [details, theirs, matches] = await Promise.all([
    detailsOf(story),
    other && detailsOf(other),
    nearestTo(story, view),
  ]);
  if (fragment !== location.hash) return; // the reader has moved on

  const isNew = story !== shownRoute?.story || other !== shownRoute?.other;
  const focused = document.activeElement;
  byId("notice").textContent = missing
    ? `This page has no story with the id “${shorten(missing, 80)}”. Try the search.`
    : "";
  byId("browse").hidden = Boolean(other);
  byId("pair").hidden = !other;
  document.title = `${story.title}${other ? ` and ${other.title}` : ""} · story2vec`;
  if (other) showPair(route, details, theirs);
  else {
    showNearest(route, details, matches, map.point);
    map.show(story, matches.map((match) => match.story).slice(0, Math.max(3, stories.length / 8)));
    if (isNew) byId("story-title").replaceChildren(...headingOf(story, story.title));
    if (isNew || scene) {
      const remember = (scene) => history.replaceState(null, "", linkTo({ ...currentRoute(), scene }));
      showNetwork(byId("story-network"), details.network, scene, remember);
    }
  }
  // Reading goes on from the new title, unless the reader is moving about the map.
  if (shownRoute && isNew && (other || focused !== byId("map")))
    document.querySelector("main:not([hidden]) .title").focus();
  shownRoute = route;
}

const ownCount = stories.filter(({ own }) => own).length;
byId("summary").textContent = `${counted(stories.length - ownCount, "story", "stories")} · ${model} model`;
searchBox(byId("search"), open, map.highlight);
searchBox(byId("compare-with"), (other) => go({ ...currentRoute(), other, scene: undefined }));
addEventListener("hashchange", render);
addEventListener("keydown", (event) => {
  if (event.target.type === "search" || event.ctrlKey || event.metaKey) return;
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
  } else if (event.key === "Escape" && !byId("pair").hidden) byId("back").click();
});
render();
