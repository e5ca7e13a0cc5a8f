// Controls change the URL's fragment, and `render` shows it.

const open = (story) => go({ story, other: undefined });
const map = storyMap(open);
let [shown, networkPanel] = [null, null];

async function render() {
  const asked = (route = readRoute());
  const { story, other, view, missing } = route;
  const [details, theirs, matches] = await Promise.all([
    detailsOf(story),
    other && detailsOf(other),
    nearestTo(story, view),
  ]);
  if (route !== asked) return; // The reader has chosen something else meanwhile.

  const isNew = story !== shown?.story || other !== shown?.other;
  const focused = document.activeElement;
  byId("notice").textContent = missing
    ? `This page has no story with the id “${shorten(missing, 80)}”. Try the search.`
    : "";
  byId("browse").hidden = Boolean(other);
  byId("pair").hidden = !other;
  document.title = `${story.name}${other ? ` and ${other.name}` : ""} · story2vec`;
  if (other) showPair(route, details, theirs);
  else {
    if (isNew || view !== shown.view) showNearest(route, details, matches, map.point);
    showLegend(route);
    map.show(route, matches.map((match) => match.story).slice(0, Math.max(3, stories.length / 8)));
    if (isNew) {
      byId("story-title").replaceChildren(...headingOf(story, story.name));
      byId("portrait").replaceChildren(...portraitOf(details));
      networkPanel = showNetwork(byId("story-network"), details, (scene) => remember({ scene }));
    }
    networkPanel.setScene(route.scene);
  }
  renewLinks();
  // Reading goes on from the new title, unless the reader is moving about the map.
  if (shown && isNew && other) {
    byId("why").focus({ preventScroll: true });
    scrollTo(0, 0);
  } else if (shown && isNew && focused !== byId("map")) document.querySelector("#story .title").focus();
  shown = route;
}

byId("summary").textContent = `${counted(stories.length - ownStories.length, "story", "stories")} · ${model} model`;
setUpFacets();
searchBox(byId("search"), open, { onFound: map.highlight });
for (const input of document.querySelectorAll(".compare-with"))
  searchBox(input, (other) => go({ other }), { isOffered: (story) => story !== route.story });
for (const format of ["png", "svg"]) byId(`save-${format}`).addEventListener("click", () => saveMap(format));
addEventListener("hashchange", render);
addEventListener("keydown", (event) => {
  if (event.target.matches("[type=search], select") || event.ctrlKey || event.metaKey) return;
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
  } else if (event.key === "Escape" && route.other) go({ other: undefined });
});
render();
