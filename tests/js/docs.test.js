// The manual's links, and the mentions of its pages in the source.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const prose = (page) => read(page).replaceAll(/```[^]*?```/g, '');

function filesIn(folder, ending) {
  const all = readdirSync(join(ROOT, folder), { recursive: true });
  return all.filter((file) => ending.test(file)).map((file) => join(folder, file));
}

/** Each link as the file that it leads to, and its anchor. */
function links(page) {
  const targets = [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
  return targets.map(([, path, anchor]) => ({ file: path ? join(dirname(page), path) : page, anchor }));
}

function anchors(page) {
  const headings = [...prose(page).matchAll(/^#+ (.*)$/gm)];
  return headings.map(([, heading]) => heading.toLowerCase().replaceAll(/[^\w -]/g, '').replaceAll(' ', '-'));
}

const PAGES = filesIn('docs', /\.md$/);

test('every link in the README and the manual leads to a file, and to its heading', () => {
  const isBroken = ({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchors(file).includes(anchor));
  const broken = ['README.md', ...PAGES].flatMap((page) => links(page).filter(isBroken).map((link) => [page, link]));
  assert.deepEqual(broken, []);
});

test('the index lists every page of the manual', () => {
  const listed = links('docs/README.md').map(({ file }) => file);
  assert.deepEqual([...listed, 'docs/README.md'].sort(), PAGES.toSorted());
});
