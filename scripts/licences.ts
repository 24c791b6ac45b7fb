// Bundling drops the packages' own licence files, so their texts are gathered into one.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './setup/shell.js';

interface Manifest {
  name: string;
  version: string;
  license?: string | { type: string };
  author?: string | { name: string };
}

const readJson = <Shape>(file: string): Shape => JSON.parse(readFileSync(file, 'utf8')) as Shape;

/** Those that ship whole, beside the bundles. */
function runTimePackages(): string[] {
  const lock = readJson<{ packages: Record<string, { dev?: true; peer?: true }> }>(
    path.join(root, 'package-lock.json'),
  );
  return Object.entries(lock.packages)
    .filter(([folder, { dev, peer }]) => folder && !dev && !peer)
    .map(([folder]) => path.join(root, folder));
}

function packageHolding(file: string): string[] {
  const [folder] = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file) ?? [];
  return folder ? [folder] : [];
}

function entryFor(folder: string): string {
  const { name, version, license, author } = readJson<Manifest>(path.join(folder, 'package.json'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name))
    .map((file) => readFileSync(path.join(folder, file.name), 'utf8').trim());
  const kind = typeof license === 'object' ? license.type : license;
  const by = typeof author === 'object' ? author.name : author;
  const heading = `===== ${name} ${version}${kind ? ` (${kind})` : ''} =====`;
  const noText = `This package comes with no licence file.${by ? ` Its author is ${by}.` : ''}`;
  return [heading, ...(texts.length > 0 ? texts : [noText])].join('\n\n');
}

/** `usedFiles` are those that went into `dist`, as code, as a font or as a model. */
export function writeLicences(usedFiles: string[]): void {
  const folders = [...new Set([...usedFiles.flatMap(packageHolding), ...runTimePackages()])];
  const installed = folders.filter((folder) => existsSync(path.join(folder, 'package.json')));
  const entries = [...new Set(installed.map(entryFor))].sort();
  const opening =
    "The licences of the packages in Lanyard. The Apache License's text is in LICENSE.";
  writeFileSync(
    path.join(root, 'dist/THIRD-PARTY-LICENSES.txt'),
    `${[opening, ...entries].join('\n\n\n')}\n`,
  );
}
