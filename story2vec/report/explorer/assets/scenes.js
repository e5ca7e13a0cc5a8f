// The network's panel: the slider over the scenes, and each character's role through the story.

const CAST_LISTED = 6;
const PLAYING_TIME = 12_000; // A whole story plays in about this many milliseconds.

/** A character's labels as stretches of colour, in line with the slider. */
function roleStrip(labels, scenes) {
  const strip = element("span", { class: "strip" });
  for (const { 0: run, index: start } of labels.matchAll(/([^-])\1*/g)) {
    const [from, to] = [scenes[start], scenes[start + run.length] ?? scenes.at(-1) + 1];
    const stretch = strip.appendChild(element("i", { "data-label": run[0] }));
    stretch.style.left = `${(100 * (from - 1)) / scenes.at(-1)}%`;
    stretch.style.width = `${(100 * (to - from)) / scenes.at(-1)}%`;
  }
  return strip;
}

/** Fill a section with a story's network. Its `setScene` shows how it stands after a scene, or else at the end. */
function showNetwork(section, details, onScene) {
  const { network, cast } = details;
  if (network.problem) {
    section.replaceChildren(element("p", { class: "note" }, network.problem));
    return { setScene() {} };
  }
  section.replaceChildren(byId("network-panel").content.cloneNode(true));
  if (network.caveat) section.append(element("p", { class: "note" }, network.caveat));
  const part = (selector) => section.querySelector(selector);
  const graph = (details.graph ??= graphOf(network));
  const [slider, play, last] = [part("input"), part(".play"), graph.scenes.at(-1)];
  const traitsOf = (person) => cast.find(({ name }) => name === person.name) ?? {};
  let [pointed, timer] = [null, null];

  const draw = networkDrawing(part("svg"), graph, point);
  const rows = graph.nodes.map((person) => {
    const parts = [element("i", { class: "badge" }), element("span", { class: "who" }, person.name)];
    const row = element("button", {}, parts, roleStrip(person.labels, graph.scenes));
    d3.select(row)
      .on("mouseenter focus click", () => point(person))
      .on("mouseleave blur", () => point(null));
    return row;
  });
  part(".cast").append(...rows.slice(0, CAST_LISTED));
  part("details .cast").append(...rows.slice(CAST_LISTED));
  part("details").hidden = rows.length <= CAST_LISTED;
  part("summary").textContent = counted(rows.length - CAST_LISTED, "more character", "more characters");
  const busiest = graph.size > rows.length ? `the ${rows.length} busiest of ` : "";
  const size = busiest + counted(graph.size, "character", "characters");
  part("h2").append(element("small", {}, tiesAreInferred ? `${size}, ties inferred` : size));
  part(".timeline").before(...partsOf(details));

  function point(person) {
    if (person === pointed) return;
    pointed = person;
    update();
  }

  function update() {
    const now = slider.valueAsNumber;
    const step = d3.bisectRight(graph.scenes, now) - 1;
    const present = graph.scenes[step] === now ? graph.nodes.filter(({ steps }) => steps.includes(step)) : [];
    const edges = graph.edgesAt(step);
    part("output").textContent = slider.ariaValueText = `After scene ${now}`;
    section.style.setProperty("--progress", now / last);
    rows.forEach((row, number) => {
      const label = labelAt(graph.nodes[number], step);
      row.firstChild.dataset.label = label;
      row.firstChild.textContent = label.replace("-", "");
      row.ariaLabel = `${graph.nodes[number].name}: ${ROLE_NAMES[label]}`;
    });
    const speaking = present.map(({ name }) => name);
    part(".speaking").textContent = present.length
      ? `In this scene: ${listed(speaking, 6)}.`
      : "No talk in this scene.";
    part(".speaking").classList.toggle("present", present.length > 0);
    draw({ step, edges, present, pointed });
    showTies(part(".ties"), pointed && tiesOf(pointed, traitsOf(pointed), edges, step, graph.directed));
  }

  function moveTo(scene) {
    slider.value = scene;
    update();
    onScene(scene);
  }

  function setPlaying(isPlaying) {
    clearInterval(timer);
    play.ariaPressed = isPlaying;
    if (!isPlaying) return;
    if (slider.valueAsNumber === last) moveTo(1);
    timer = setInterval(advance, clamp(PLAYING_TIME / last, 40, 700));
  }

  /** Playing stops at the last scene, and when the panel is hidden or replaced. */
  function advance() {
    const isShown = Boolean(slider.offsetParent);
    if (isShown) moveTo(Math.min(slider.valueAsNumber + 1, last));
    if (!isShown || slider.valueAsNumber === last) setPlaying(false);
  }

  section.style.setProperty("--scenes", last);
  slider.max = last;
  slider.addEventListener("input", () => {
    setPlaying(false);
    moveTo(slider.valueAsNumber);
  });
  play.addEventListener("click", () => setPlaying(play.ariaPressed === "false"));
  return {
    setScene(scene = last) {
      setPlaying(false);
      slider.value = clamp(scene, 1, last);
      update();
      if (scene !== slider.valueAsNumber) onScene(slider.valueAsNumber);
    },
  };
}
