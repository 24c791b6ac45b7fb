// Runs axe inside the page, and brings back only what is wrong.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const source = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** A line for each broken rule, with the elements that break it. `runOnly` names rules or tags. */
export async function axeViolations(page, runOnly) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${source};undefined`);
  return page.evaluate(async (chosen) => {
    // Describing each element that passes takes longer than checking it.
    window.axe.configure({ noHtml: true });
    const { violations } = await window.axe.run({
      runOnly: chosen,
      preload: false,
      resultTypes: ['violations'],
      selectors: false,
      elementRef: true,
    });
    const openingOf = ({ element }) => element.outerHTML.slice(0, 300);
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map(openingOf).join(' ')}`);
  }, runOnly);
}
