"use strict";

// Only one page of hosts is ever in the document, and texts enter it as text nodes.
const pageSize = 100;
const printSize = 1000;

const byID = (id) => document.getElementById(id);
const columns = JSON.parse(byID("data").textContent);
const named = new Map(columns.map((column) => [column.name, column]));
const everyHost = columns[0].cells.map((_, host) => host);

// People know a host by its hostname, so that leads, and the Agent's long name comes last. The keys follow "differences" in the data.
const pick = (...names) => names.map((name) => named.get(name));
const keys = columns.slice(columns.indexOf(named.get("differences")) + 1);
const leading = pick("hostname", "state", "system.model", "cpu.count", "memory.gib");
const shown = [...new Set([...leading, ...keys, ...pick("group", "differences"), ...columns.slice(2), ...pick("namespace", "name")])];

const textOf = ({ values, cells }, host) => values[cells[host]];
const numberOf = (text) => (/^-?\d+(\.\d+)?$/.test(text) ? Number(text) : NaN);
const collator = new Intl.Collator("en", { numeric: true });

let sorted = everyHost;
let matching = everyHost;
let first = 0;

// ranksOf gives each value of a column its place: numbers in order, then words.
function ranksOf({ values }) {
  const numbers = values.map(numberOf);
  const compare = (a, b) => isNaN(numbers[a]) - isNaN(numbers[b]) || numbers[a] - numbers[b] || collator.compare(values[a], values[b]);
  const ranks = [];
  values.map((_, i) => i).sort(compare).forEach((value, rank) => (ranks[value] = rank));
  return ranks;
}

function sortBy(column) {
  const descending = column.header.getAttribute("aria-sort") === "ascending";
  shown.forEach(({ header }) => header.removeAttribute("aria-sort"));
  column.header.setAttribute("aria-sort", descending ? "descending" : "ascending");
  column.ranks ??= ranksOf(column);
  // What is not known comes last either way.
  const places = column.values.map((text, i) => (text === "" ? column.values.length : column.ranks[i] * (descending ? -1 : 1)));
  sorted = sorted.toSorted((a, b) => places[column.cells[a]] - places[column.cells[b]]);
  filter();
}

const operators = {
  "=": (text, wanted) => text === wanted,
  "!=": (text, wanted) => text !== wanted,
  "<": (text, wanted) => numberOf(text) < numberOf(wanted),
  "<=": (text, wanted) => numberOf(text) <= numberOf(wanted),
  ">": (text, wanted) => numberOf(text) > numberOf(wanted),
  ">=": (text, wanted) => numberOf(text) >= numberOf(wanted),
};

const quote = (text) => (/[\s"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
const unquote = (text) => text.replace(/^"(.*?)"?$/, (_, inner) => inner.replaceAll('""', '"'));

// testOf makes a term into a test of a host: a comparison if it starts with a column's name, and else a text to find anywhere.
function testOf(term) {
  const [, name, operator, wanted] = term.match(/^([^!<>=]+)(!=|<=|>=|[<>=])(.*)$/) ?? [];
  if (named.has(name)) {
    const { values, cells } = named.get(name);
    const text = unquote(wanted);
    const passes = values.map((value) => operators[operator](value, text));
    return (host) => passes[cells[host]];
  }
  const text = unquote(term).toLowerCase();
  const finds = columns.map((column) => (column.lower ??= column.values.map((v) => v.toLowerCase())).map((v) => v.includes(text)));
  return (host) => columns.some(({ cells }, i) => finds[i][cells[host]]);
}

function filter() {
  const tests = (byID("filter").value.match(/(?:[^\s"]|"[^"]*"?)+/g) ?? []).map(testOf);
  matching = sorted.filter((host) => tests.every((test) => test(host)));
  draw(0);
}

function rowOf(host) {
  const row = document.createElement("tr");
  for (const column of shown) {
    const cell = row.appendChild(document.createElement(column === shown[0] ? "th" : "td"));
    cell.textContent = textOf(column, host);
    cell.className = column.header.className;
  }
  row.firstChild.scope = "row";
  row.firstChild.textContent ||= `(${textOf(named.get("name"), host)})`;
  return row;
}

function draw(from, size = pageSize) {
  first = from;
  const hosts = matching.slice(first, first + size);
  const format = (n) => n.toLocaleString("en");
  const range = hosts.length < matching.length ? `${format(first + 1)}–${format(first + hosts.length)} of ` : "";
  const whole = matching.length < everyHost.length ? ` matching, of ${format(everyHost.length)}` : "";
  byID("rows").replaceChildren(...hosts.map(rowOf));
  byID("status").textContent = matching.length ? `Hosts: ${range}${format(matching.length)}${whole}` : "No host matches";
  // A button that is truly disabled would drop the keyboard's focus.
  byID("previous").ariaDisabled = first === 0;
  byID("next").ariaDisabled = first + size >= matching.length;
}

function turn(pages) {
  const from = first + pages * pageSize;
  if (from >= 0 && from < matching.length) draw(from);
  byID("sheet").scrollTop = 0;
}

for (const column of shown) {
  const button = document.createElement("button");
  button.textContent = column.name;
  button.addEventListener("click", () => sortBy(column));
  column.header = byID("header").appendChild(document.createElement("th"));
  column.header.scope = "col";
  column.header.append(button);
  column.header.classList.toggle("number", column.values.some(Boolean) && column.values.every((v) => v === "" || !isNaN(numberOf(v))));
}

byID("filter").addEventListener("input", filter);
byID("previous").addEventListener("click", () => turn(-1));
byID("next").addEventListener("click", () => turn(1));

// A name in the summary leads to its hosts.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-column]");
  if (!link) return;
  byID("filter").value = `${link.dataset.column}${link.dataset.operator ?? "="}${quote(link.dataset.value)}`;
  filter();
});

addEventListener("beforeprint", () => {
  const from = first;
  draw(0, printSize);
  addEventListener("afterprint", () => draw(from), { once: true });
});

byID("interactive").hidden = false;
sortBy(shown[0]);
