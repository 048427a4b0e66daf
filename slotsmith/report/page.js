"use strict";
const PAGE_ROWS = 100;
const ERRORS = ["missing", "wrong", "added"];
const byId = (id) => document.getElementById(id);
const { slots, systems } = JSON.parse(byId("data").textContent);
const filters = byId("filters").elements;
const number = (count) => count.toLocaleString("en");

// Users' text only ever enters the page here, as text nodes.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children) node.append(child);
  return node;
}

const isUnexplained = (piece) => Array.isArray(piece) && piece.length === 1;
const textOf = (piece) => (Array.isArray(piece) ? piece[0] : piece);
const rows = systems.flatMap((system) =>
  system.rows.map(([mr, pieces, findings, mentioned], index) => ({
    system, mr, pieces, findings, mentioned, place: index + 1,
    errors: findings.filter(([kind]) => ERRORS.includes(kind)).length,
    unexplained: pieces.filter(isUnexplained).reduce((words, [text]) => words + text.split(/\s+/).length, 0),
  })),
);
let shown = rows;
let page = 0;

function slotMark(slot, text) {
  const mark = element("mark", "", text);
  mark.style.setProperty("--hue", 95 + slot * 137.5); // the golden angle keeps neighbours apart
  return mark;
}

function drawPiece(piece) {
  if (!Array.isArray(piece)) return piece;
  if (isUnexplained(piece)) return element("u", "", piece[0]);
  const [text, slot, tip, flags] = piece;
  const mark = slotMark(slot, text);
  mark.classList.toggle("fault", Boolean(flags & 1));
  mark.classList.toggle("denied", Boolean(flags & 2));
  mark.dataset.tip = tip;
  mark.tabIndex = 0;
  return mark;
}

function drawRow(row) {
  const text = element("p", "text");
  for (const piece of row.pieces) text.append(drawPiece(piece));
  const body = element("div", "", element("div", "mr", row.mr), text);
  if (!row.errors) body.append(element("span", "finding ok", element("b", "", "ok")));
  for (const [kind, , description] of row.findings) {
    body.append(element("span", `finding ${kind}`, element("b", "", kind), ` ${description}`));
  }
  return element("li", "", element("div", "where", row.system.name, element("br"), `row ${row.place}`), body);
}

function drawPage() {
  const pages = Math.max(1, Math.ceil(shown.length / PAGE_ROWS));
  byId("rows").replaceChildren(...shown.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS).map(drawRow));
  byId("count").textContent = `${number(shown.length)} of ${number(rows.length)} rows.`;
  byId("page").textContent = `Page ${number(page + 1)} of ${number(pages)}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = page === pages - 1;
}

function toggleOnClick(node, filter, value) {
  node.classList.toggle("chosen", filter.value === String(value));
  node.onclick = () => {
    filter.value = filter.value === String(value) ? "" : value;
    update();
  };
  return node;
}

function drawSummary() {
  const metrics = [...new Set(systems.flatMap((system) => Object.keys(system.figures)))];
  const line = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const lines = systems.map(({ name, score, figures }, index) => {
    const cells = [name, number(score.rows), ...metrics.map((metric) => figures[metric] ?? "–")];
    return toggleOnClick(line("td", [...cells, ...ERRORS.map((kind) => number(score[kind]))]), filters.system, index);
  });
  const header = line("th", ["System", "Rows", ...metrics, "Missing", "Wrong", "Added"]);
  byId("summary").replaceChildren(element("thead", "", header), element("tbody", "", ...lines));
}

function drawChart(charted) {
  const total = (slot, field) => charted.reduce((sum, { score }) => sum + (score.per_slot[slot]?.[field] ?? 0), 0);
  const errors = slots.map((slot) => ERRORS.reduce((sum, kind) => sum + total(slot, kind), 0));
  const lines = slots.flatMap((slot, index) => {
    const facts = total(slot, "slots");
    if (!facts && !errors[index]) return [];
    const parts = ERRORS.map((kind) => {
      const part = element("i", kind);
      part.style.width = `${(100 * total(slot, kind)) / Math.max(1, ...errors)}%`;
      part.title = `${number(total(slot, kind))} ${kind}`;
      return part;
    });
    const rate = facts ? ` · ${((100 * errors[index]) / facts).toFixed(1)}%` : "";
    const cells = [slotMark(index, slot), element("span", "bar", ...parts), element("span", "", number(errors[index]) + rate)];
    return toggleOnClick(element("div", "slot", ...cells), filters.slot, index);
  });
  byId("chart").replaceChildren(...lines);
  byId("charted").textContent = charted.length > 1 ? "all systems" : charted[0].name;
}

// With a slot chosen, a kind of error means that error in that slot.
function passes(row, slot, kind) {
  const findings = slot === null ? row.findings : row.findings.filter((finding) => finding[1] === slot);
  const concerned = slot === null || findings.length > 0 || row.mentioned.includes(slot);
  const faulty = findings.some(([found]) => ERRORS.includes(found));
  if (kind === "") return concerned;
  if (kind === "error") return faulty;
  if (kind === "ok") return concerned && !faulty;
  if (kind === "unexplained") return concerned && row.unexplained > 0;
  return findings.some(([found]) => found === kind);
}

function update() {
  const system = systems[filters.system.value];
  const slot = filters.slot.value === "" ? null : Number(filters.slot.value);
  const [kind, sort, search] = [filters.kind.value, filters.sort.value, filters.search.value.trim().toLowerCase()];
  const holds = (row) => (row.words ??= `${row.mr}\n${row.pieces.map(textOf).join("")}`.toLowerCase()).includes(search);
  shown = rows.filter((row) => (!system || row.system === system) && passes(row, slot, kind) && (!search || holds(row)));
  if (sort) shown.sort((one, other) => other[sort] - one[sort]);
  page = 0;
  drawSummary();
  drawChart(system ? [system] : systems);
  drawPage();
}

for (const [filter, names] of [[filters.system, systems.map(({ name }) => name)], [filters.slot, slots]]) {
  filter.append(new Option("all", ""), ...names.map((name, index) => new Option(name, index)));
}
for (const [id, step] of [["previous", -1], ["next", 1]]) {
  byId(id).onclick = () => {
    page += step;
    drawPage();
    byId("rows").scrollIntoView();
  };
}
byId("signature").textContent = systems[0].score.signature;
byId("filters").oninput = update;
byId("filters").onsubmit = (event) => event.preventDefault();
update();
