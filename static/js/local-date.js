// A classic script in the head of pages that show "today". The server knows only the UTC date, so where the device's
// is another the page is asked for again, before the wrong day is painted. A tab left open overnight moves on too.
{
  const shown = document.currentScript?.dataset.today;
  const followCalendar = () => {
    const now = new Date();
    const today = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
    const address = new URL(location.href);
    if (today === shown || today === address.searchParams.get('today')) return;
    address.searchParams.set('today', today);
    location.replace(address);
  };
  followCalendar();
  // An open dialog or a recovery code would be lost with the page.
  const busy = () => document.querySelector('dialog[open], .recovery');
  document.addEventListener('visibilitychange', () => document.hidden || busy() || followCalendar());
}
