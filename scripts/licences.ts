// Bundling drops the packages' own licence files, so their texts are gathered into one.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { root } from './setup/shell.js';

interface Manifest {
  name: string;
  version: string;
  license?: string | { type: string };
  author?: string | { name: string };
  dependencies?: object;
  optionalDependencies?: object;
}

const readJson = <Shape>(file: string): Shape => JSON.parse(readFileSync(file, 'utf8')) as Shape;

/** Those that ship whole, beside the bundles: the project's dependencies, and theirs. */
function runTimePackages(): string[] {
  const folders = new Set([root]);
  for (const folder of folders) {
    const file = path.join(folder, 'package.json');
    const { dependencies, optionalDependencies } = readJson<Manifest>(file);
    const places = createRequire(file).resolve.paths('any') ?? [];
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const found = places.map((place) => path.join(place, name)).find(existsSync);
      if (found) folders.add(found);
    }
  }
  return [...folders].slice(1);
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
