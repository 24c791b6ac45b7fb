// Draws every icon from assets/icons/lanyard.svg. Give it the path of a Chromium, and commit the result.
import { chromium } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './setup/shell.js';

const inFolder = (name: string): string => path.join(root, 'assets/icons', name);
const drawing = readFileSync(inFolder('lanyard.svg'), 'utf8');
const browser = await chromium.launch({ executablePath: process.argv[2] ?? '/usr/bin/chromium' });
const page = await browser.newPage();

async function draw(size: number, margin = 0): Promise<Buffer> {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(
    `<style>body { margin: ${margin * size}px } svg { display: block }</style>${drawing}`,
  );
  return page.screenshot({ omitBackground: true });
}

async function windowsIcon(sizes: number[]): Promise<Buffer> {
  const directory = Buffer.alloc(6 + 16 * sizes.length);
  directory.writeUInt16LE(1, 2);
  directory.writeUInt16LE(sizes.length, 4);
  let file = Buffer.alloc(0);
  for (const [index, size] of sizes.entries()) {
    const picture = await draw(size);
    const at = 6 + 16 * index;
    // Width and height, where 0 stands for 256; no palette; one plane of 32 bits.
    directory.set([size % 256, size % 256, 0, 0, 1, 0, 32, 0], at);
    directory.writeUInt32LE(picture.length, at + 8);
    directory.writeUInt32LE(directory.length + file.length, at + 12);
    file = Buffer.concat([file, picture]);
  }
  return Buffer.concat([directory, file]);
}

function icnsPart(type: string, content: Buffer): Buffer {
  const header = Buffer.alloc(8, type);
  header.writeUInt32BE(8 + content.length, 4);
  return Buffer.concat([header, content]);
}

async function macIcon(sizes: Record<string, number>): Promise<Buffer> {
  const parts: Buffer[] = [];
  // Apple's icons leave a tenth clear on each side, and one that did not would look too large.
  for (const [type, size] of Object.entries(sizes))
    parts.push(icnsPart(type, await draw(size, 0.1)));
  return icnsPart('icns', Buffer.concat(parts));
}

for (const size of [16, 32, 48, 128, 256, 512])
  writeFileSync(inFolder(`${size}x${size}.png`), await draw(size));
writeFileSync(inFolder('lanyard.ico'), await windowsIcon([16, 24, 32, 48, 64, 256]));
writeFileSync(
  inFolder('lanyard.icns'),
  await macIcon({
    ic11: 32,
    ic12: 64,
    ic07: 128,
    ic08: 256,
    ic13: 256,
    ic09: 512,
    ic14: 512,
    ic10: 1024,
  }),
);
await browser.close();
