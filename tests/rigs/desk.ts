// Runs a command at a make-believe desk: a virtual display, a keychain of its own, and private
// network and /run namespaces in which tests can start pcscd. Each layer starts this file again.
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findProgram, until } from './programs.ts';

const command = process.argv.slice(2);
const { env } = process;

function runInside(wrapper, changes) {
  const [program, ...args] = [...wrapper, process.execPath, import.meta.filename, ...command];
  return spawnSync(program, args, { stdio: 'inherit', env: { ...env, ...changes } }).status;
}

function runCommand() {
  return spawnSync(command[0], command.slice(1), { stdio: 'inherit' }).status;
}

function enterNamespaces() {
  const asRoot = process.getuid() === 0 ? [] : ['--user', '--map-root-user'];
  const prepare = `${findProgram('ip')} link set lo up && mount -t tmpfs tmpfs /run && exec "$@"`;
  const wrapper = [...asRoot, '--net', '--mount', 'sh', '-c', prepare, 'sh'];
  const works = spawnSync('unshare', [...wrapper, 'true']).status === 0;
  return runInside(works ? ['unshare', ...wrapper] : [], { RIG_IS_PRIVATE: works ? 'yes' : 'no' });
}

function enterBus() {
  if (
    !['dbus-run-session', 'dbus-send', 'gnome-keyring-daemon', 'secret-tool'].every((name) =>
      findProgram(name),
    )
  ) {
    // Tests must never reach the keychain of the person who runs them.
    return runInside([], { RIG_HAS_KEYCHAIN: 'no', DBUS_SESSION_BUS_ADDRESS: 'disabled:' });
  }
  const home = mkdtempSync(path.join(tmpdir(), 'lanyard-keyring-'));
  try {
    return runInside(['dbus-run-session', '--'], {
      RIG_HAS_KEYCHAIN: 'yes',
      XDG_DATA_HOME: home,
      XDG_RUNTIME_DIR: home,
    });
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

async function runWithKeyring() {
  const keyring = spawn(
    'gnome-keyring-daemon',
    ['--foreground', '--unlock', '--components=secrets'],
    { stdio: ['pipe', 'ignore', 'ignore'] },
  );
  try {
    await new Promise((resolve) => keyring.stdin.end('rig password', resolve));
    const ask = [
      '--print-reply',
      '--dest=org.freedesktop.DBus',
      '/',
      'org.freedesktop.DBus.GetNameOwner',
      'string:org.freedesktop.secrets',
    ];
    await until(() => spawnSync('dbus-send', ask).status === 0, 'gnome-keyring');
    return runCommand();
  } finally {
    keyring.kill();
  }
}

function nextLayer() {
  if (process.platform !== 'linux') return runCommand();
  if (!env.RIG_IS_PRIVATE) return enterNamespaces();
  if (!env.RIG_HAS_DISPLAY && findProgram('xvfb-run')) {
    // Desks that start together would both find the same display free.
    const display = `--server-num=${100 + 20 * Number(env.RIG_DESK ?? 0)}`;
    return runInside(['xvfb-run', display, '-a', '-s', '-screen 0 1440x1000x24'], {
      RIG_HAS_DISPLAY: 'yes',
      NO_AT_BRIDGE: '1',
      WAYLAND_DISPLAY: undefined,
      XDG_SESSION_TYPE: 'x11',
    });
  }
  if (!env.RIG_HAS_KEYCHAIN) return enterBus();
  return env.RIG_HAS_KEYCHAIN === 'yes' ? runWithKeyring() : runCommand();
}

process.exitCode = (await nextLayer()) ?? 1;
