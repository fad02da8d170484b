// Past games: records, simple statistics, and the file that moves them between devices.

import { SIZES } from '../../core/board.js';
import { localDate } from '../../core/calendar.js';
import { counted, formatDate, formatDuration, formatNumber } from '../../core/format.js';
import { reviewLink } from '../../core/links.js';
import { Run, dailyLink, usedTools } from '../../core/run.js';
import { messageOf } from '../../io/api.js';
import { allGames, dailyRecord, deleteGame, exportGames, importGames } from '../../io/history.js';
import { checkSeed } from '../../io/linked-run.js';
import { isPlayable, ownerOf } from '../../io/owners.js';
import { readBests } from '../../io/saves.js';
import { confirm, openDialog } from '../common/dialog.js';
import { button, figure, fill, h } from '../common/dom.js';
import { download } from '../common/share.js';
import { tileChip } from '../board/tiles.js';
import './dialog-styles.js';

/** @import { Save } from '../../core/run.js' */

const PAGE = 20;
const MAX_FILE_BYTES = 50e6;

/**
 * @param {string} kind A size, or `daily`.
 * @param {Save[]} saves
 */
function statistics(kind, saves) {
  const counting = saves.filter((save) => !save.practice);
  const finished = counting.filter((save) => save.over);
  const total = (/** @type {number[]} */ values) => values.reduce((sum, value) => sum + value, 0);
  const mean = finished.length && Math.round(total(finished.map((save) => save.score)) / finished.length);
  const { plain, tools } = readBests(kind);
  /** @type {(name: string, best: import('../../io/saves.js').Best) => HTMLElement} */
  const record = (name, { score, tile }) =>
    figure(name, score ? h('span', { class: 'cluster' }, formatNumber(score), tileChip(tile)) : '–');
  const records =
    kind === 'daily' ? [record('Best', dailyRecord())] : [record('Best', plain), record('Best with tools', tools)];
  return [
    h('dl', { class: 'stats figures' }, ...records),
    h(
      'dl',
      { class: 'stats figures' },
      figure('Games', formatNumber(counting.length)),
      figure('Won', formatNumber(counting.filter((save) => save.won).length)),
      figure('Average', mean ? formatNumber(mean) : '–'),
      figure('Time', formatDuration(total(saves.map((save) => save.elapsed)))),
    ),
  ];
}

/**
 * @param {number} size The size whose games are shown first.
 * @param {{resume: (run: Run) => unknown, imported: () => void}} page
 */
export function showHistory(size, page) {
  let kind = String(size);
  let shown = PAGE;
  const body = h('div', { class: 'stack tight' });
  const message = h('p', { class: 'fine', role: 'status' }, 'Games are kept on this device only.');

  /** @param {Save} save */
  async function resume(save) {
    try {
      const run = Run.fromSave(save);
      await checkSeed(save.seed);
      dialog.close();
      page.resume(run);
    } catch (error) {
      message.textContent = `That game cannot be opened. ${messageOf(error)}`;
    }
  }

  /** @param {string} id */
  async function discard(id) {
    const question = { title: 'Delete this game?', text: 'Your records stay.', yes: 'Delete', danger: true };
    if (!(await confirm(question))) return;
    deleteGame(id);
    render();
    dialog.querySelector('h2')?.focus();
  }

  /** @param {{key: string, save: Save}} game */
  function row({ key, save }) {
    const past = key.startsWith('past:');
    const resumable = past && !save.date && !save.over;
    const day = formatDate(save.date ?? localDate(save.played_at), { dateStyle: 'medium' });
    const notes = [day, counted(save.move_count, 'move'), usedTools(save) && 'tools', save.practice && 'practice'];
    if (!save.over && !past) notes.push('in play');
    const owner = !isPlayable(save.id) && h('bdi', {}, ownerOf(save.id)?.name || 'another name');
    const details = h('span', { class: 'fine' }, notes.filter(Boolean).join(' · '), owner && ' · ', owner);
    const label = `Delete the game of ${formatNumber(save.score)} points`;
    return h(
      'li',
      {},
      tileChip(save.max_tile),
      h('p', {}, h('strong', {}, formatNumber(save.score)), details),
      resumable && button('Resume', () => resume(save), 'small'),
      save.date && h('a', { class: 'button small', href: dailyLink(save) }, 'Open'),
      !resumable && !save.date && !save.start && h('a', { class: 'button small', href: reviewLink(save) }, 'Review'),
      past && h('button', { type: 'button', class: 'close', 'aria-label': label, onclick: () => discard(save.id) }),
    );
  }

  function render() {
    const games = allGames().filter(({ save }) => kind === (save.date ? 'daily' : String(save.size)));
    const more = () => {
      shown += PAGE;
      render();
      /** @type {HTMLElement | null} */ (body.querySelector(`li:nth-child(${shown - PAGE + 1}) .button`))?.focus();
    };
    for (const tab of tabs) tab.ariaPressed = String(tab.value === kind);
    fill(
      body,
      ...statistics(kind, games.map(({ save }) => save).filter(({ id }) => isPlayable(id))),
      games.length > 0
        ? h('ul', { class: 'games' }, ...games.slice(0, shown).map(row))
        : h('p', { class: 'empty muted' }, 'No games here yet.'),
      games.length > shown && button('Show more', more),
    );
  }

  const tabs = [...SIZES.map(String), 'daily'].map((value) => {
    const onclick = () => {
      [kind, shown] = [value, PAGE];
      render();
    };
    return h('button', { type: 'button', value, onclick }, value === 'daily' ? 'Daily' : `${value}×${value}`);
  });

  const file = h('input', { type: 'file', accept: '.json,application/json', hidden: true });
  file.addEventListener('change', async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    try {
      if (chosen.size > MAX_FILE_BYTES) throw new RangeError('that file is too large to be an export of games');
      const { added, updated, known, refused } = importGames(await chosen.text());
      const sentences = [
        `Added ${counted(added, 'game')}; ${known} already here.`,
        updated > 0 && `Brought ${counted(updated, 'game')} up to date.`,
        refused.length > 0 && `Left out ${refused.length}, starting with ${refused[0]}.`,
      ];
      message.textContent = sentences.filter(Boolean).join(' ');
    } catch (error) {
      message.textContent = messageOf(error);
    }
    file.value = '';
    render();
    page.imported();
  });

  const save = () => download(`daily2048-games-${localDate(Date.now())}.json`, exportGames(), 'application/json');
  render();
  const dialog = openDialog(
    'Past games',
    h('div', { class: 'tabs', role: 'group', 'aria-label': 'Kind of game' }, ...tabs),
    body,
    h('div', { class: 'actions' }, button('Export', save), button('Import', () => file.click()), file),
    message,
  );
}
