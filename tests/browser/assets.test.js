// The server strips scripts and stylesheets without parsing them. Real parsers check here that nothing else changes.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';

import { Linter } from 'eslint';

import { useSite } from './harness.js';

const site = useSite();
const STATIC = new URL('../../static/', import.meta.url);
const sourceOf = (path) => readFileSync(new URL(path, STATIC), 'utf8');

/** The name, the source and the served text of each file in a folder. */
async function filesOf(kind) {
  const names = readdirSync(new URL(kind, STATIC), { recursive: true }).filter((name) => name.endsWith(`.${kind}`));
  assert.ok(names.length > 10);
  const files = [];
  for (const path of names.map((name) => `${kind}/${name}`)) {
    const served = await (await fetch(`${site.url}/static/any/${path}`)).text();
    files.push([path, sourceOf(path), served]);
  }
  return files;
}

test('every script is served with the tokens of its source, each on its line', async () => {
  const linter = new Linter();
  const tokensOf = (text) => {
    assert.deepEqual(linter.verify(text, {}, { allowInlineConfig: false }), []);
    return linter.getSourceCode().ast.tokens.map(({ value, loc }) => `${loc.start.line} ${value}`);
  };
  for (const [path, source, served] of await filesOf('js')) assert.deepEqual(tokensOf(served), tokensOf(source), path);
});

test('every stylesheet is served with the rules of its source', async (t) => {
  const page = await site.visitor(t);
  const rulesOf = (text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    // A value with a variable in it is kept as it was written.
    return [...sheet.cssRules].map((rule) => rule.cssText.replace(/\s+/g, ' ').replace(/([,:]) /g, '$1'));
  };
  for (const [path, source, served] of await filesOf('css')) {
    const whole = source.replace(/^@import '(.*)';/gm, (_, name) => sourceOf(`css/${name}`));
    assert.deepEqual(await page.evaluate(rulesOf, served), await page.evaluate(rulesOf, whole), path);
  }
});
