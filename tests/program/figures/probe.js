// Uses the report in each frame, and writes what it found into the page as JSON.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const visibleTexts = (page, selector) => all(page, selector).filter((node) => node.checkVisibility()).map((node) => node.textContent);
const names = (page) => visibleTexts(page, 'td.name');

function sorted(page) {
  const click = (heading) => {
    all(page, '.regressed th button').find((button) => button.textContent === heading).click();
    return names(page);
  };
  return { asWritten: names(page), byName: click('case'), byBaseline: click('old'), byBaselineAgain: click('old'), byChange: click('change') };
}

function filtered(page) {
  const type = (text) => Object.assign(page.getElementById('filter'), { value: text }).dispatchEvent(new Event('input'));
  type('STEAD');
  const found = { rows: names(page), groups: visibleTexts(page, '.group h3') };
  type('');
  return { ...found, rowsAfterwards: names(page) };
}

// Points at a case's name as it is drawn, so that the hotspot must lie on the right row.
function tooltip(page) {
  const label = all(page, '.group text').find((text) => text.textContent === 'medium');
  label.scrollIntoView({ block: 'center' });
  const { x, y, width, height } = label.getBoundingClientRect();
  const [clientX, clientY] = [x + width / 2, y + height / 2];
  page.elementFromPoint(clientX, clientY).dispatchEvent(new PointerEvent('pointermove', { bubbles: true, clientX, clientY }));
  return visibleTexts(page, '#tooltip').join();
}

function lightness(page) {
  const style = (node) => page.defaultView.getComputedStyle(node);
  const mean = (colour) => colour.match(/\d+/g).slice(0, 3).reduce((sum, part) => sum + part / 3, 0);
  const inverted = style(page.querySelector('.plot svg')).filter.includes('invert');
  return { paper: mean(style(page.body).backgroundColor), ink: mean(style(page.body).color), inverted };
}

function overflow(page) {
  all(page, 'details').forEach((details) => { details.open = true; });
  return page.documentElement.scrollWidth - page.documentElement.clientWidth;
}

function probe() {
  const [desk, phone, plain] = ['desk', 'phone', 'plain'].map((id) => document.getElementById(id).contentDocument);
  return {
    sorted: sorted(desk),
    filtered: filtered(desk),
    tooltip: tooltip(desk),
    phoneOverflow: overflow(phone),
    lightness: { desk: lightness(desk), phone: lightness(phone) },
    markup: {
      title: desk.title,
      heading: desk.querySelector('h1').textContent,
      images: desk.images.length,
      scripts: desk.scripts.length,
      requests: desk.defaultView.performance.getEntriesByType('resource').length,
    },
    plain: { rows: names(plain), controls: visibleTexts(plain, 'input, button').length, hasTooltips: all(plain, '.hotspots title').length > 0 },
  };
}

addEventListener('load', () => {
  const found = document.getElementById('found');
  try {
    found.textContent = JSON.stringify(probe());
  } catch (error) {
    found.textContent = error.stack;
  }
});
