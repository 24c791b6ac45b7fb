import { slug } from 'github-slugger';
import { existsSync, globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { helpFor, pages } from '#internal/renderer/app/compose.ts';
import { referencePages } from '#scripts/reference.ts';
import { root } from '#tests/rigs/programs.ts';

const prose = (file) => readFileSync(file, 'utf8').replace(/```.*?```/gs, '');

function leadsSomewhere(from, link) {
  const [name, anchor] = link.split('#');
  const file = name ? path.resolve(path.dirname(from), name) : from;
  if (!existsSync(file)) return false;
  return (
    !anchor || [...prose(file).matchAll(/^#+ (.*)/gm)].some(([, text]) => slug(text) === anchor)
  );
}

test('every link in the manual leads to a page and a heading that exist', () => {
  const links = globSync(['*.md', 'docs/**/*.md'], { cwd: root }).flatMap((name) =>
    [...prose(path.join(root, name)).matchAll(/\]\((?!https:)([^)]+)\)/g)].map(([, link]) => [
      name,
      link,
    ]),
  );
  expect(links.length).toBeGreaterThan(300);
  expect(links.filter(([name, link]) => !leadsSomewhere(path.join(root, name), link))).toEqual([]);
});

test('every screen of the console has its part of the manual', async () => {
  const contents = path.join(root, 'docs/README.md');
  const unexplained = pages.filter(
    (page) => page.title() && !leadsSomewhere(contents, helpFor(page) ?? 'none'),
  );
  expect(unexplained.map((page) => page.path)).toEqual([]);
});

test('the reference is as `npm run reference` would write it', async () => {
  for (const [file, text] of await referencePages()) expect(readFileSync(file, 'utf8')).toBe(text);
});
