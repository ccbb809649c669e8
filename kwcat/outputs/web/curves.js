// The index curves, and the words that explain the count.

const CHART = { width: 320, height: 132, left: 12, right: 308, top: 20, bottom: 110 };

function drawCurves(view) {
  const curves = data.curves.filter((curve) => curve.points.length > 1);
  byId("curves-section").hidden = view.isSearch || !curves.length;
  if (byId("curves-section").hidden) return;
  const own = data.stops[data.start].categories.length;
  const shown = view.model.categories.length;
  const judge = data.curves.find((curve) => curve.index === data.index);
  const decided = judge?.choice === own;

  byId("curves-title").textContent = `Why ${counted(own, "category")}?`;
  byId("curves-reason").textContent = [
    "Each curve scores the list cut into more and more categories, and a dot marks its choice.",
    decided
      ? `${judge.title} decided the count.`
      : `The settings of this run asked for ${amount(own)}.`,
    curves.length > 1 && "The curves measure different things, so they often disagree.",
    `The dashed line is at the ${counted(shown, "category")} on show.`,
  ]
    .filter(Boolean)
    .join(" ");
  curves.sort((a, b) => (b === judge) - (a === judge));
  byId("curves").replaceChildren(
    ...curves.map((curve) => curveCard(curve, shown, decided && curve === judge)),
  );
}

function curveCard(curve, shown, isJudge) {
  const verdict = curve.choice ? `prefers ${amount(curve.choice)}` : "found no count";
  const chart = curveChart(curve, shown);
  chart.ariaLabel = `${curve.title} by number of categories: ${verdict}`;
  return element(
    isJudge ? "figure.card.judge" : "figure.card",
    element("h3", curve.title, element("span", verdict)),
    chart,
    element("figcaption", `${curve.caption} `, element("i", `${capital(curve.reading)}.`)),
  );
}

function curveChart({ points, choice }, shown) {
  const counts = points.map(([count]) => count);
  const values = points.map(([, value]) => value);
  const [fewest, most] = [Math.min(counts[0], shown), Math.max(counts.at(-1), shown)];
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const { left, right, top, bottom } = CHART;
  const x = (count) => left + ((right - left) * (count - fewest)) / (most - fewest);
  const y = (value) =>
    bottom - 6 - ((bottom - 6 - top) * (value - lowest)) / (highest - lowest || 1);

  const chart = svg("svg", { viewBox: `0 0 ${CHART.width} ${CHART.height}`, role: "img" });
  const line = points.map(([count, value]) => `${x(count)},${y(value)}`).join(" ");
  chart.append(
    svg("polygon", {
      class: "area",
      points: `${x(counts[0])},${bottom} ${line} ${x(counts.at(-1))},${bottom}`,
    }),
    svg("line", { class: "axis", x1: left, x2: right, y1: bottom, y2: bottom }),
    svg("line", { class: "shown", x1: x(shown), x2: x(shown), y1: top - 12, y2: bottom }),
    svg("polyline", { class: "curve", points: line }),
  );
  const ends = [fewest, most].filter((count) => Math.abs(x(count) - x(shown)) > 28);
  for (const count of [shown, ...ends])
    chart.append(svg("text", { x: x(count), y: bottom + 16 }, count));
  const best = points.find(([count]) => count === choice);
  if (best) chart.append(svg("circle", { cx: x(best[0]), cy: y(best[1]), r: 5 }));
  return chart;
}

function svg(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}
