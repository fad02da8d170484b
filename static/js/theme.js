// A classic script in the head, so that a chosen theme is in place before the first paint.
try {
  const { theme = 'auto', tiles = 'vivid', buttons } = JSON.parse(localStorage.getItem('daily2048:settings') ?? '{}');
  Object.assign(document.documentElement.dataset, { theme, tiles, buttons: buttons === true });
  // Free play keeps room for a friend's score, whose code comes later.
  const isChasing = location.search.includes('score=') || 'daily2048:chasing' in localStorage;
  document.documentElement.dataset.chase = String(isChasing);
} catch {
  // Without storage the system's theme applies.
}
