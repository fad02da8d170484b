import assert from 'node:assert/strict';
import { test } from 'node:test';

import { formatBoard, parseBoard } from '../../static/js/core/board-text.js';
import { freestyleNotice } from '../../static/js/core/divisions.js';
import { formatDuration, formatNumber, tileLabel } from '../../static/js/core/format.js';
import { commandFor } from '../../static/js/core/keys.js';
import { dailyShareText } from '../../static/js/core/share-text.js';

const BOARD = [2, 0, 0, 4, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 131072];

test('a board is read however it is typed', () => {
  const texts = [
    '2,0,0,4/0,0,0,0/0,8,0,0/0,0,0,131072',
    '\ufeff2\t.\t.\t4\r\n.\t.\t.\t.\r\n.\t8\t.\t.\r\n.\t.\t.\t131072\r\n',
    '+-----+\n| 2 | . | . | 4 |\n| - | - | - | - |\n| 0 | 8 | 0 | 0 |\n| _ | _ | _ | 131072 |\n+-----+',
    '[[2,0,0,4],[0,0,0,0],[0,8,0,0],[0,0,0,131072]]',
    BOARD.join(' '),
    formatBoard(BOARD),
  ];
  for (const text of texts) assert.deepEqual(parseBoard(text), BOARD, text);
});

test('an impossible board is refused with the row and cell named', () => {
  assert.throws(() => parseBoard(' \n'), /empty/);
  assert.throws(() => parseBoard('2 2/2 2'), /this one has 2/);
  assert.throws(() => parseBoard('2 . . ./. . ./. . . ./. . . .'), /row 2 has 3 cells/);
  assert.throws(() => parseBoard('2 . . ./. . 6 ./. . . ./. . . .'), /row 2, cell 3: “6”/);
  assert.throws(() => parseBoard('262144 . . ./. . . ./. . . ./. . . .'), /from 2 to 131072/);
  assert.throws(() => parseBoard('0 '.repeat(16)), /no tile/);
});

test('numbers, times and tiles are written short', () => {
  assert.deepEqual([0, 999, 1000, 2 ** 37].map(formatNumber), ['0', '999', '1,000', '137,438,953,472']);
  assert.deepEqual([999, 247_000, 3_847_000].map(formatDuration), ['0:00', '4:07', '1:04:07']);
  assert.deepEqual([524288, 2 ** 20, 2 ** 27, 2 ** 37].map(tileLabel), ['524288', '1M', '134M', '137B']);
});

test('every command has a key on every layout', () => {
  const presses = [
    ['KeyW', 'W', 'U'],
    ['KeyZ', 'w', 'undo'], // AZERTY, whose Z is in the WASD cluster
    ['KeyR', 'p', 'restart'], // Colemak, whose R is
    ['KeyJ', 'h', 'L'], // Dvorak
    ['KeyZ', 'я', 'undo'],
    ['Digit1', '&', 'row1'],
    ['Slash', '?', 'help'],
    ['Tab', 'Tab', null],
  ];
  for (const [code, key, command] of presses) assert.equal(commandFor({ code, key }), command, `${code} ${key}`);
  assert.equal(commandFor({ code: 'KeyZ', key: 'z', ctrlKey: true }), 'undo');
  assert.equal(commandFor({ code: 'KeyC', key: 'c', metaKey: true }), null);
});

test('the share text has the date, score, top tile, attempt, board and link', () => {
  const cells = [0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 0, 0, 0];
  const link = 'https://example.org/daily';
  assert.equal(
    dailyShareText({ date: '2026-01-31', attempt: 2, score: 61234, cells, link }),
    `daily2048 2026-01-31\n61,234 points · top tile 4096 · attempt 2\n⬛⬜⬜🟩\n🟩🟦🟦🟪\n🟪🟥🟥🟨\n🟧⬛⬛⬛\n${link}`,
  );
});

test('only a freestyle run is explained, also for a reason that this release does not know', () => {
  assert.equal(freestyleNotice({ division: 'people', reasons: [] }), null);
  assert.match(freestyleNotice({ division: 'freestyle', reasons: ['duplicate'] }), /because .* earlier run\./);
  assert.match(freestyleNotice({ division: 'freestyle', reasons: ['new'] }), /^This run is ranked in Freestyle\./);
});
