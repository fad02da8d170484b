// Installs the service worker, which lets the game open without a network.

/** Waits until the page has loaded and gone quiet, so that filling the cache never competes with the first move. */
export function installOffline() {
  // There is none on plain HTTP, and a private window may refuse it. The game then simply needs the network.
  const register = () => setTimeout(() => navigator.serviceWorker?.register('/sw.js').catch(() => {}), 1000);
  if (document.readyState === 'complete') register();
  else addEventListener('load', register);
}
