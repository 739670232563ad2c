'use strict';

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const filter = document.getElementById('filter');
const collator = new Intl.Collator('en', { numeric: true });

// Rows that tie keep the report's order. Cells without a number go last.
function sortRows(table, rows, heading) {
  const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  const isNumeric = rows.some((row) => row.cells[heading.cellIndex].dataset.value);
  const keyed = rows.map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: isNumeric ? Number(cell.dataset.value) : cell.textContent };
  });
  const byNumber = (a, b) => Number.isNaN(a) - Number.isNaN(b) || sign * (a - b) || 0;
  keyed.sort((a, b) => (isNumeric ? byNumber(a.key, b.key) : sign * collator.compare(a.key, b.key)));
  // Emptied first, since moving rows inside a large table takes quadratic time.
  table.tBodies[0].replaceChildren();
  for (const { row } of keyed) table.tBodies[0].append(row);
  for (const other of heading.parentNode.cells) other.removeAttribute('aria-sort');
  heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
}

function enableSorting(table) {
  const rows = [...table.tBodies[0].rows];
  for (const heading of table.tHead.rows[0].cells) {
    const button = document.createElement('button');
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener('click', () => sortRows(table, rows, heading));
  }
}

// The lines of `data-aliases`, one for each benchmark that a row or a group is about.
const aliases = new Map(all('[data-aliases]').map((node) => [node, node.dataset.aliases.toLowerCase().split('\n')]));

// A test for lines that have all the parts, and no number of theirs only inside a longer one.
function havingExactly(parts) {
  const patterns = parts.map((part) => {
    const literal = part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    return new RegExp(literal.replace(/^\d/, '(?:^|\\D)$&').replace(/\d$/, '$&(?!\\d)'));
  });
  return (line) => patterns.every((pattern) => pattern.test(line));
}

// The strictest test that some line of aliases passes: `sort/8` finds `sort/8192` only if there is no `sort/8`.
// The query may be a name as the report prints it: shortened, or with its label in brackets.
function matcher(query) {
  const split = (separator) => query.toLowerCase().split(separator)
    .map((part) => part.trim().replace(/^\(|[),:;.]+$/g, '')).filter(Boolean);
  const [phrases, words] = [split(/[…·]|, | \(/), split(/[\s…·]+/)];
  const strict = [...(phrases.length > 1 ? [phrases] : []), words].map(havingExactly);
  const isPassed = (test) => [...aliases.values()].some((lines) => lines.some(test));
  return strict.find(isPassed) ?? ((line) => words.every((word) => line.includes(word)));
}

// Opens or closes a table for the time being, or with `undefined` puts it back as the reader had it.
function unfold(listing, isOpen) {
  listing.dataset.wasOpen ??= listing.open;
  listing.open = isOpen ?? listing.dataset.wasOpen === 'true';
  if (isOpen === undefined) delete listing.dataset.wasOpen;
}

// Marks the benchmarks in a group's figure whose aliases pass a test.
function markInFigure(group, isWanted) {
  const lines = aliases.get(group);
  const isSelective = !lines.every(isWanted);
  for (const spot of all('[data-row]', group)) spot.classList.toggle('found', isSelective && isWanted(lines[spot.dataset.row]));
}

let appliedQuery = '';

function applyFilter(query) {
  if (query === appliedQuery) return;
  appliedQuery = query;
  const isWanted = matcher(query);
  for (const [node, lines] of aliases) node.hidden = !lines.some(isWanted);
  for (const group of all('.group')) markInFigure(group, isWanted);
  for (const listing of all('.listing:has([data-aliases])')) {
    const [shown, output] = [all('tbody tr:not([hidden])', listing).length, listing.querySelector('output')];
    const unsearched = output.dataset.omitted ? `; the other ${output.dataset.omitted} were not searched` : '';
    output.textContent = query && `${shown.toLocaleString('en')} shown${unsearched}`;
    unfold(listing, query ? shown > 0 : undefined);
  }
  const share = (selector, noun) => {
    const counts = [`${selector}:not([hidden])`, selector].map((it) => all(it).length.toLocaleString('en'));
    return `${counts.join(' of ')} ${noun}`;
  };
  const status = document.getElementById('matches');
  status.textContent = `“${query}” matches ${share('tr[data-aliases]', 'rows')} and ${share('.group', 'groups')}.`;
  status.hidden = !query;
}

// The address holds the place and the filter, as in `#group-sort&filter=64`, so that a link, a reload and Back keep both.
function address(place, query) {
  const parts = [encodeURIComponent(place), query && `filter=${encodeURIComponent(query)}`];
  return `#${parts.filter(Boolean).join('&')}`;
}

function followAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  filter.value = parts.get('filter') ?? '';
  applyFilter(filter.value.trim());
  document.querySelector('.target')?.classList.remove('target');
  const target = document.getElementById([...parts.keys()].find((key) => key !== 'filter'));
  if (!target) return;
  if (target.closest('[hidden]')) applyFilter(filter.value = '');
  target.closest('details')?.setAttribute('open', '');
  target.classList.add('target');
  target.scrollIntoView({ block: target.matches('tr, rect') ? 'center' : 'start' });
}

function enableFilter() {
  filter.hidden = false;
  filter.addEventListener('input', () => {
    applyFilter(filter.value.trim());
    history.replaceState(null, '', address('', filter.value));
    const first = document.querySelector('.listing:has([data-aliases]:not([hidden])), .group:not([hidden])');
    if (first && appliedQuery) first.scrollIntoView();
  });
}

// Gives each benchmark's row an address, and it and each group a link to itself.
function addPermalinks() {
  const uses = new Map();
  const permalink = (node) => Object.assign(document.createElement('a'), {
    className: 'permalink', href: address(node.id), ariaLabel: 'Link to this',
  });
  for (const row of all('.cases tbody tr')) {
    const metric = row.closest('table').tHead.rows[0].cells[1]?.textContent === 'metric' ? row.cells[1].textContent : '';
    const stem = `case ${row.cells[0].textContent} ${metric}`.toLowerCase().match(/[\p{L}\p{N}]+/gu).join('-');
    uses.set(stem, (uses.get(stem) ?? 0) + 1);
    row.id = uses.get(stem) > 1 ? `${stem}~${uses.get(stem)}` : stem;
    row.cells[0].append(permalink(row));
  }
  for (const group of all('.group[id]')) group.querySelector('h3').append(permalink(group));
}

function enableLinks() {
  addEventListener('click', (event) => {
    const link = event.target.closest?.('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const [row, place] = [link.closest('tr[id]'), decodeURIComponent(link.hash.slice(1))];
    // Back then returns to the row.
    if (row) history.replaceState(null, '', address(row.id, filter.value));
    if (row?.id !== place) history.pushState(null, '', address(place, filter.value));
    followAddress();
    const group = document.querySelector('.group.target');
    if (group && aliases.has(row)) markInFigure(group, (line) => line === aliases.get(row)[0]);
  });
  addEventListener('hashchange', followAddress);
  followAddress();
}

// Paper cannot unfold.
function enablePrinting() {
  let folded = [];
  addEventListener('beforeprint', () => {
    folded = all('details:not([open])');
    for (const details of folded) details.open = true;
  });
  addEventListener('afterprint', () => {
    for (const details of folded) details.open = false;
  });
}

// The browser's own tooltip is slow to appear, and never does on a touch screen.
function enableTooltips() {
  const tooltip = Object.assign(document.createElement('div'), { id: 'tooltip', hidden: true });
  document.body.append(tooltip);
  const show = ({ target, clientX, clientY }) => {
    tooltip.hidden = !target.matches?.('.hotspots rect:not(:empty)');
    if (tooltip.hidden) return;
    const title = target.querySelector('title');
    if (title) {
      const description = document.createElementNS(title.namespaceURI, 'desc');
      description.textContent = title.textContent;
      title.replaceWith(description);
    }
    tooltip.textContent = target.textContent;
    const right = document.documentElement.clientWidth - tooltip.offsetWidth - 8;
    const fitsBelow = clientY + tooltip.offsetHeight + 24 < innerHeight;
    tooltip.style.left = `${Math.max(8, Math.min(clientX + 14, right))}px`;
    tooltip.style.top = `${fitsBelow ? clientY + 16 : clientY - tooltip.offsetHeight - 12}px`;
  };
  addEventListener('pointermove', show);
  addEventListener('pointerdown', show);
  addEventListener('scroll', () => { tooltip.hidden = true; }, true);
}

all('.listing table').forEach(enableSorting);
addPermalinks();
enableFilter();
enableLinks();
enablePrinting();
enableTooltips();
