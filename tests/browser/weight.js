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
  return page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: 'layout-shift', buffered: true });
    const loaded = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
    return {
      requests: loaded.length,
      bytes: loaded.reduce((sum, entry) => sum + entry.encodedBodySize, 0),
      shift: observer.takeRecords().reduce((sum, entry) => sum + entry.value, 0),
    };
  });
}
