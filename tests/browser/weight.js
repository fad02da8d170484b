// What loading a page costs.

/**
 * Opens `path` and counts the compressed bodies of all that the page loads, and its cumulative layout shift. Scripts
 * are held back until the page has been painted without them, as on a slow network, so that a shift cannot hide.
 */
export async function firstLoad(page, path) {
  let release;
  const painted = new Promise((resolve) => (release = resolve));
  await page.route('**/js/pages/*', (route) => painted.then(() => route.continue()));
  await page.goto(path, { waitUntil: 'commit' });
  await page.waitForFunction(() => performance.getEntriesByName('first-contentful-paint').length > 0);
  release();
  await page.locator('#board[data-cells]').waitFor();
  if (path === '/') await page.locator('#today-crowd:not(:empty)').waitFor();
  await page.waitForLoadState();
  await page.unrouteAll({ behavior: 'wait' });
  const shift = await layoutShift(page);
  const sizes = await page.evaluate(() => {
    const loaded = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
    return loaded.map((entry) => entry.encodedBodySize);
  });
  return { requests: sizes.length, bytes: sizes.reduce((sum, size) => sum + size, 0), shift };
}

/** Cumulative, since the page began to load. */
export function layoutShift(page) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: 'layout-shift', buffered: true });
    return observer.takeRecords().reduce((sum, entry) => sum + entry.value, 0);
  });
}
