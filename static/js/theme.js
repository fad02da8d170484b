// A classic script in the head, so that a chosen theme is in place before the first paint.
try {
  const { theme, buttons } = JSON.parse(localStorage.getItem('daily2048:settings') ?? '{}');
  Object.assign(document.documentElement.dataset, { theme: theme ?? 'auto', buttons: buttons === true });
} catch {
  // Without storage the system's theme applies.
}
