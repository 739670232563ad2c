// Uses the reports as a reader would, each in a frame, and writes what it found into this page as JSON.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const visibleTexts = (page, selector) => all(page, selector).filter((node) => node.checkVisibility()).map((node) => node.textContent);
const names = (page) => visibleTexts(page, 'td.name');
const groups = (page) => visibleTexts(page, '.group h3');
const withText = (page, selector, text) => all(page, selector).find((node) => node.textContent === text);
const type = (page, text) => Object.assign(page.getElementById('filter'), { value: text }).dispatchEvent(new Event('input'));
const next = (target, event) => new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));
const style = (node) => node.ownerDocument.defaultView.getComputedStyle(node);

async function open(address, { width = 1100, scheme = 'light', sandbox } = {}) {
  const frame = Object.assign(document.createElement('iframe'), { src: address, width, height: 500 });
  if (sandbox) frame.sandbox = sandbox;
  frame.style.colorScheme = scheme;
  document.getElementById('frames').replaceChildren(frame);
  await next(frame, 'load');
  return frame.contentDocument;
}

function isInView(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return node.checkVisibility() && top >= 0 && top < 400 && bottom > top;
}

function contrast(one, other) {
  const luminance = (colour) => colour.match(/\d+/g).slice(0, 3).map((part) => (part / 255) ** 2.2)
    .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
  return luminance(one) / luminance(other);
}

const probes = {
  async sorted() {
    const page = await open('pair.html');
    const click = (heading) => {
      withText(page, '.regressed th button', heading).click();
      return names(page);
    };
    return {
      asWritten: names(page), byName: click('case'), byBaseline: click('old'), byBaselineAgain: click('old'),
      byChange: click('change'), byInterval: click('95% interval'),
    };
  },

  async filtered() {
    const page = await open('pair.html');
    const find = (query) => {
      type(page, query);
      return { rows: names(page), groups: groups(page) };
    };
    return { folded: find('STEAD'), byGroup: find('sizes'), byTime: find('30.0'), afterwards: find('').rows };
  },

  async pasted() {
    const page = await open('numpy.html');
    const counts = (query) => {
      type(page, query);
      return [names(page).length, groups(page).length];
    };
    const worst = withText(page, '.verdict dt', 'Worst').nextSibling.textContent.split(' is ')[0];
    return { fromVerdict: counts(worst), fromTable: counts(page.querySelector('td.name').textContent), byFile: counts('pow2') };
  },

  async linked() {
    let page = await open('pair.html');
    withText(page, 'td.name a', 'large').click();
    const marked = all(page, '.target .found').map((spot) => spot.textContent.split('\n')[0]);
    const clicked = [page.location.hash, isInView(withText(page, '.group h3', 'sizes')), marked];
    const row = withText(page, 'td.name', 'steady').querySelector('.permalink').getAttribute('href');
    page = await open(`pair.html${row}`);
    const opened = [row, isInView(withText(page, 'td.name', 'steady'))];
    page = await open('pair.html#group-others');
    return { clicked, row: opened, group: isInView(withText(page, '.group h3', 'others')), order: groups(page) };
  },

  async remembered() {
    const frames = document.getElementById('frames');
    const state = () => {
      const page = frames.firstChild.contentDocument;
      return [page.getElementById('filter').value, names(page)];
    };
    const go = (move) => new Promise((resolve) => setTimeout(resolve)).then(() => {
      move(frames.firstChild.contentWindow);
      return next(frames.firstChild, 'load');
    });
    type(await open('pair.html'), 'small');
    await go((window) => window.location.reload());
    const reloaded = state();
    await go((window) => window.location.assign('three.html'));
    await go((window) => window.history.back());
    return { reloaded, back: state() };
  },

  async history() {
    const page = await open('history.html');
    const events = (query) => {
      type(page, query);
      return visibleTexts(page, '#history .listing:not(.cases) tbody tr').length;
    };
    const found = { moved: events('Sort'), steady: events('Hash'), all: events('') };
    page.querySelector('#history td.name a').click();
    return { ...found, chart: isInView(page.querySelector('#history rect.target')) };
  },

  async long() {
    const page = await open('long.html');
    const box = page.querySelector('.listing .scroll');
    const found = { hiddenHeight: box.scrollHeight - box.clientHeight, title: page.querySelector('.listing summary').textContent };
    type(page, 'c7x');
    return { ...found, filtered: page.querySelector('.listing summary').textContent, groups: groups(page) };
  },

  async printed() {
    const page = await open('pair.html');
    const rowsAt = (event) => page.defaultView.dispatchEvent(new Event(event)) && names(page).length;
    return [rowsAt('beforeprint'), rowsAt('afterprint')];
  },

  async three() {
    const page = await open('three.html');
    return all(page.querySelector('.listing'), 'tbody tr').map((row) => [row.cells[0].textContent, row.cells[1].textContent]);
  },

  // Points at a case's name as it is drawn, so that the hotspot must lie on the right row.
  async tooltip() {
    const page = await open('pair.html');
    const label = withText(page, '.group text', 'medium');
    label.scrollIntoView({ block: 'center' });
    const { x, y, width, height } = label.getBoundingClientRect();
    const [clientX, clientY] = [x + width / 2, y + height / 2];
    page.elementFromPoint(clientX, clientY).dispatchEvent(new PointerEvent('pointermove', { bubbles: true, clientX, clientY }));
    return visibleTexts(page, '#tooltip').join();
  },

  async phone() {
    const page = await open('pair.html', { width: 390 });
    all(page, 'details').forEach((details) => { details.open = true; });
    const { scrollWidth, clientWidth } = page.documentElement;
    const figures = all(page, '.plot').map((plot) => plot.getBoundingClientRect());
    const ink = (cell) => {
      const range = page.createRange();
      range.selectNodeContents(cell);
      return range.getBoundingClientRect();
    };
    const gaps = all(page, '.cases td + td').map((cell) => [ink(cell.previousSibling), ink(cell)])
      .filter(([left, right]) => left.width && right.width && Math.abs(left.top - right.top) < 8)
      .map(([left, right]) => right.left - left.right);
    return { overflow: scrollWidth - clientWidth, whole: figures.map(({ left, right }) => left >= 0 && right <= clientWidth), gap: Math.min(...gaps) };
  },

  async dark() {
    const page = await open('pair.html', { scheme: 'dark' });
    const against = (colour) => contrast(colour, style(page.body).backgroundColor);
    const mark = (fill) => against(style(page.querySelector(`.plot [fill="${fill}"]`)).fill);
    return { text: against(style(page.body).color), label: mark('#1B2330'), baseline: mark('#AEB6C2'), candidate: mark('#14585A') };
  },

  async markup() {
    const page = await open('pair.html');
    const requests = page.defaultView.performance.getEntriesByType('resource').length;
    return { title: page.title, heading: page.querySelector('h1').textContent, images: page.images.length, scripts: page.scripts.length, requests };
  },

  async plain() {
    const page = await open('pair.html', { sandbox: 'allow-same-origin' });
    return { rows: names(page), controls: visibleTexts(page, 'input, button').length, hasTooltips: all(page, '.hotspots title').length > 0 };
  },
};

addEventListener('load', async () => {
  const found = {};
  for (const [name, probe] of Object.entries(probes)) found[name] = await probe().catch((error) => error.stack);
  document.getElementById('found').textContent = JSON.stringify(found);
});
