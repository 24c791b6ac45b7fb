// Wraps the unpacked app as a Debian package. It has no scripts, so removing it touches no profile.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import manifest from '#package.json' with { type: 'json' };
import { capture, root, run, SetupError } from '../setup/shell.js';
import { debianPackages } from '../setup/system.js';

const name = 'lanyard-console';
const architecture = process.arch === 'x64' ? 'amd64' : process.arch;
const libraries = [
  ...debianPackages.window,
  'libsecret-1-0',
  'libpcsclite1',
  'libudev1',
  'libusb-1.0-0',
];

function control(version: string, kilobytes: number): string {
  // Newer releases add `t64` to some libraries' names.
  const depends = libraries.map((library) =>
    /gtk|asound/.test(library) ? `${library}t64 | ${library}` : library,
  );
  const fields = {
    Package: name,
    // To dpkg, only a tilde puts a pre-release before its release.
    Version: version.replace('-', '~'),
    Architecture: architecture,
    Maintainer: manifest.author,
    Section: 'admin',
    Priority: 'optional',
    'Installed-Size': kilobytes,
    Depends: depends.join(', '),
    Recommends: 'pcscd, gnome-keyring, pkexec',
    Description: manifest.description,
  };
  return Object.entries(fields)
    .map(([field, value]) => `${field}: ${value}\n`)
    .join('');
}

function layOut(tree: string, app: string): void {
  const place = (source: string, target: string): void =>
    cpSync(path.resolve(root, source), path.join(tree, target), {
      recursive: true,
      verbatimSymlinks: true,
    });
  place(app, 'opt/Lanyard');
  place(`assets/linux/${name}.desktop`, `usr/share/applications/${name}.desktop`);
  place('assets/linux/70-lanyard.rules', 'usr/lib/udev/rules.d/70-lanyard.rules');
  place('NOTICE', `usr/share/doc/${name}/copyright`);
  for (const icon of readdirSync(path.join(root, 'assets/icons')).filter((file) =>
    /^\d+x\d+\.png$/.test(file),
  ))
    place(
      `assets/icons/${icon}`,
      `usr/share/icons/hicolor/${path.parse(icon).name}/apps/${name}.png`,
    );
  for (const folder of ['usr/bin', 'DEBIAN']) mkdirSync(path.join(tree, folder));
  symlinkSync(`/opt/Lanyard/${name}`, path.join(tree, 'usr/bin', name));
  // Tells the console that dpkg can update it.
  writeFileSync(path.join(tree, 'opt/Lanyard/resources/package-type'), 'deb');
}

/** The file that electron-updater asks a feed for. */
function describeRelease(file: string, version: string): void {
  const content = readFileSync(file);
  const sha512 = createHash('sha512').update(content).digest('base64');
  const release = { version, files: [{ url: path.basename(file), sha512, size: content.length }] };
  const feedName = `latest-linux${process.arch === 'x64' ? '' : `-${process.arch}`}.yml`;
  // JSON is YAML too.
  writeFileSync(path.join(path.dirname(file), feedName), `${JSON.stringify(release, null, 2)}\n`);
}

/** `output` holds electron-builder's folder, and gets the package. */
export function buildDebianPackage(output: string, version: string): void {
  const app = path.join(
    output,
    process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
  );
  const file = path.join(output, `${name}_${version}_${architecture}.deb`);
  const tree = mkdtempSync(path.join(output, 'debian-'));
  try {
    layOut(tree, app);
    const kilobytes = Number.parseInt(capture('du', ['-sk', tree]).output, 10);
    writeFileSync(path.join(tree, 'DEBIAN/control'), control(version, kilobytes));
    run('chmod', ['-R', 'u=rwX,go=rX', tree]);
    // Chromium's sandbox needs this where users cannot make namespaces, as on Ubuntu 24.04.
    chmodSync(path.join(tree, 'opt/Lanyard/chrome-sandbox'), 0o4755);
    if (!run('dpkg-deb', ['--root-owner-group', '-Zzstd', '-z9', '--build', tree, file]))
      throw new SetupError(
        'The Debian package could not be made. It needs dpkg-deb, from Debian 12 or later.',
      );
  } finally {
    rmSync(tree, { recursive: true, force: true });
  }
  describeRelease(file, version);
}
