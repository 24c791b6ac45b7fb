import { existsSync } from 'node:fs';
import { capture, run, say, SetupError } from './shell.js';

export const debianPackages = {
  compiler: [
    'build-essential',
    'python3',
    'pkg-config',
    'libsecret-1-dev',
    'libpcsclite-dev',
    'libudev-dev',
  ],
  window: ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'],
  virtualDisplay: ['xvfb', 'xauth'],
  // vpcd listens on every interface, so only CI installs these without being asked.
  rigs: [
    'postgresql',
    'gnome-keyring',
    'dbus-x11',
    'libsecret-tools',
    'pcscd',
    'vsmartcard-vpcd',
    'socat',
    'iproute2',
    'openssl',
    'libnss3-tools',
    'oathtool',
    'chromium',
    'poppler-utils',
    'slapd',
    'ldap-utils',
    'xmlsec1',
    'samba',
    'samba-ad-provision',
    'samba-dsdb-modules',
    'samba-vfs-modules',
    'winbind',
    'curl',
    'jq',
    'nginx-light',
  ],
};

/**
 * Lists the packages that are not installed. Newer releases add `t64` to some libraries' names.
 * @param {string[]} names
 * @returns {string[]}
 */
export function missingPackages(names) {
  if (names.length === 0 || !existsSync('/etc/debian_version')) return [];
  const candidates = names.flatMap((name) => [name, `${name}t64`]);
  const { output } = capture('dpkg-query', [
    '-W',
    '-f=${Package} ${db:Status-Status}\n',
    ...candidates,
  ]);
  const lines = new Set(output.split('\n'));
  return names.filter(
    (name) => !lines.has(`${name} installed`) && !lines.has(`${name}t64 installed`),
  );
}

/** @param {string} name */
function nameOnThisRelease(name) {
  const renamed = name.startsWith('lib') && capture('apt-cache', ['show', `${name}t64`]).succeeded;
  return renamed ? `${name}t64` : name;
}

/**
 * Installs Debian packages as root, and otherwise prints the line that does.
 * @param {{ required: string[], optional: string[] }} packages
 */
export function ensureSystemPackages({ required, optional }) {
  const missing = missingPackages([...required, ...optional]);
  if (missing.length === 0) return;

  if (process.getuid?.() === 0) {
    say(`Installing system packages: ${missing.join(' ')}`);
    run('apt-get', ['update', '-qq']);
    const args = [
      'install',
      '-y',
      '-qq',
      '--no-install-recommends',
      ...missing.map(nameOnThisRelease),
    ];
    if (run('apt-get', args, { DEBIAN_FRONTEND: 'noninteractive' })) return;
  }

  const line = `\n\n  sudo apt-get update && sudo apt-get install -y ${missing.map(nameOnThisRelease).join(' ')}\n`;
  if (missing.some((name) => required.includes(name))) {
    throw new SetupError(
      `Some system packages are missing. Paste this line, then try again:${line}`,
    );
  }
  say(`The keychain and PC/SC readers stay off until you paste this line:${line}`);
}
