// The rules alone. The packaged app's tests run the real updater against a real feed.
import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { Updates } from '#main/updates/updates.ts';

function updatesWith({ policy = {}, ...changes } = {}) {
  const download = Promise.withResolvers();
  const cancellationToken = { cancel: vi.fn(() => download.reject(new Error('cancelled'))) };
  const updater = Object.assign(new EventEmitter(), {
    setFeedURL: vi.fn(),
    checkForUpdates: vi.fn(async () => ({
      isUpdateAvailable: true,
      updateInfo: { version: '2.0.0' },
      cancellationToken,
    })),
    downloadUpdate: () => download.promise,
    quitAndInstall: () => updater.emit('error', new Error('Not authorized\n at stack')),
  });
  let isOff = false;
  const loadUpdater = vi.fn(async () => updater);
  const updates = new Updates({
    installer: 'deb',
    builtInFeed: 'https://feed.example',
    isDemo: () => false,
    policy: () => policy,
    isSwitchedOff: () => isOff,
    storeSwitch: (value) => (isOff = value),
    note: () => undefined,
    loadUpdater,
    ...changes,
  });
  const reaches = (name) =>
    expect.poll(() => updates.status.progress.name, { interval: 1 }).toBe(name);
  return { updates, updater, loadUpdater, download, cancellationToken, reaches };
}

test.for([
  ['an MSI', { installer: 'msi' }],
  ['an npm package', { installer: 'npm' }],
  ['the demo', { isDemo: () => true }],
  ['a build with no feed', { builtInFeed: undefined }],
  ['a console that is switched off', { isSwitchedOff: () => true }],
  ['a console that is forbidden', { policy: { allowUpdates: false } }],
])('%s never loads the updater', async ([, changes]) => {
  const { updates, loadUpdater } = updatesWith(changes);
  expect(updates.check()).toBe(false);
  await expect(updates.install()).rejects.toThrow('No update has been downloaded.');
  expect(loadUpdater).not.toHaveBeenCalled();
});

test('managed settings outrank the switch and the feed of the build', async () => {
  const policy = { allowUpdates: true, updateFeed: 'https://own.example' };
  const { updates, updater, download, reaches } = updatesWith({
    policy,
    isSwitchedOff: () => true,
  });
  download.resolve();
  updates.check();
  await reaches('ready');
  expect(updater.setFeedURL).toHaveBeenCalledWith({
    provider: 'generic',
    url: 'https://own.example',
  });
  policy.updateFeed = 'https://another.example';
  await expect(updates.install()).rejects.toThrow('No update has been downloaded.');
});

test('a download shows its progress, is not begun twice, and stops at the off switch', async () => {
  const { updates, updater, cancellationToken, reaches } = updatesWith();
  updates.check();
  await reaches('downloading');
  updates.check();
  updater.emit('download-progress', { percent: 40 });
  expect(updates.status.progress).toEqual({ name: 'downloading', version: '2.0.0', percent: 40 });
  updates.switchTo(false);
  expect(cancellationToken.cancel).toHaveBeenCalledOnce();
  expect(updater.checkForUpdates).toHaveBeenCalledOnce();
});

test('an update stays ready when the network goes, and when installing it is refused', async () => {
  const { updates, updater, download, reaches } = updatesWith();
  download.resolve();
  updates.check();
  await reaches('ready');
  updater.checkForUpdates.mockRejectedValue(new Error('net::ERR_INTERNET_DISCONNECTED'));
  updates.check();
  await reaches('ready');
  await expect(updates.install()).rejects.toThrow('was not installed (Not authorized).');
  expect(updates.status.progress.name).toBe('ready');
});
