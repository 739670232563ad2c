'use strict';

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

// A row or a group stays if it has every word of the query. Tables with a match unfold meanwhile.
function applyFilter(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (parts) => {
    const text = [...parts].map((part) => part.textContent.toLowerCase()).join(' ');
    return words.every((word) => text.includes(word));
  };
  for (const listing of document.querySelectorAll('.listing')) {
    let shown = 0;
    for (const row of listing.querySelectorAll('tbody tr')) {
      row.hidden = !matches(row.cells);
      shown += !row.hidden;
    }
    listing.querySelector('output').textContent = words.length ? `${shown.toLocaleString('en')} shown` : '';
    listing.dataset.wasOpen ??= listing.open;
    listing.open = words.length ? shown > 0 : listing.dataset.wasOpen === 'true';
    if (!words.length) delete listing.dataset.wasOpen;
  }
  for (const group of document.querySelectorAll('.group')) {
    group.hidden = !matches(group.querySelectorAll('h3, .hotspots title, .hotspots desc'));
  }
}

function enableFilter(input) {
  input.hidden = false;
  input.addEventListener('input', () => {
    applyFilter(input.value);
    const cases = document.querySelector('.listing');
    if (cases && cases.getBoundingClientRect().top > innerHeight / 2) cases.scrollIntoView();
  });
}

// The browser's own tooltip is slow to appear, and never does on a touch screen.
function enableTooltips() {
  const tooltip = Object.assign(document.createElement('div'), { id: 'tooltip', hidden: true });
  document.body.append(tooltip);
  const show = ({ target, clientX, clientY }) => {
    tooltip.hidden = !target.matches?.('.hotspots rect');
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

document.querySelectorAll('.listing table').forEach(enableSorting);
enableFilter(document.getElementById('filter'));
enableTooltips();
