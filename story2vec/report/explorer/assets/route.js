// The page's state, which the URL's fragment mirrors: {story, other, view, scene, otherScene, colour, only}.

// Browsers refuse to rewrite the address very often, so after a burst of rewrites each waits this many milliseconds.
const ADDRESS_INTERVAL = 150;
const ADDRESS_BURST = 20;

let route = readRoute();
let [addressFreeAt, pendingAddress] = [-Infinity, null];

/** What the fragment asks for. A bare `#ID` is taken as `#story=ID`. */
function readRoute() {
  const fragment = location.hash.slice(1);
  const fields = new URLSearchParams(fragment);
  const keys = [fields.get("story") ?? (fragment.includes("=") ? null : [...fields.keys()][0]), fields.get("with")];
  const [story, other] = keys.map((key) => storiesByKey.get(key));
  const number = (name) => Math.round(fields.get(name)) || undefined;
  return {
    story: story ?? ownStories[0] ?? stories[0],
    other: story && other,
    view: severalViews && views.includes(fields.get("view")) ? fields.get("view") : undefined,
    scene: number("scene"),
    otherScene: number("with-scene"),
    colour: facets.find(({ key }) => key === fields.get("colour")) ?? facets[0],
    only: facets.flatMap(({ classes }) => classes).filter(({ key }) => fields.getAll("only").includes(key)),
    fragment: location.hash,
    missing: keys.find((key) => key && !storiesByKey.has(key)),
  };
}

/** The fragment for the present state with some changes. A scene stays with its story. */
function linkTo(changes) {
  const { story, other, view, colour, only } = { ...route, ...changes };
  const sceneOf = (side) => (side === route.story ? route.scene : side === route.other ? route.otherScene : null);
  const fields = Object.entries({
    story: story.key,
    with: other?.key,
    view,
    scene: sceneOf(story),
    "with-scene": other && (other === route.other ? route.otherScene : sceneOf(other)),
    colour: colour !== facets[0] && colour.key,
  });
  return `#${new URLSearchParams([...fields, ...only.map(({ key }) => ["only", key])].filter(([, value]) => value))}`;
}

const go = (changes) => (location.hash = linkTo(changes));

/** A link that makes these changes to whatever the state is when it is followed. */
const link = (changes, attributes, ...children) =>
  Object.assign(element("a", { ...attributes, href: linkTo(changes) }, ...children), { changes });

function renewLinks() {
  for (const node of document.querySelectorAll("a")) if (node.changes) node.href = linkTo(node.changes);
}

/** Record a change that is already on the screen, with no new step for the back button. */
function remember(changes) {
  Object.assign(route, changes);
  renewLinks();
  writeAddress();
}

function writeAddress() {
  clearTimeout(pendingAddress);
  const now = performance.now();
  if (addressFreeAt > now) pendingAddress = setTimeout(writeAddress, addressFreeAt - now);
  else {
    addressFreeAt = Math.max(addressFreeAt, now - ADDRESS_BURST * ADDRESS_INTERVAL) + ADDRESS_INTERVAL;
    if (location.hash === route.fragment) history.replaceState(null, "", (route.fragment = linkTo({})));
  }
}
