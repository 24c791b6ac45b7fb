// A disk that can be filled: a tmpfs in a mount namespace of its own, which goes when the test does.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, rmSync, statfsSync } from 'node:fs';
import { skipReason } from './programs.ts';

const isRoot = process.getuid?.() === 0;
const namespaces = [...(isRoot ? [] : ['--user', '--map-root-user']), '--mount'];

export const smallDiskSkipReason = () =>
  skipReason(spawnSync('unshare', [...namespaces, 'true']).status === 0, 'mount namespaces');

/** Only a command that is run through `wrapper` sees the disk at `folder`. */
export async function smallDisk(folder, megabytes) {
  const script = `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && echo && read ended`;
  const holder = spawn('unshare', [...namespaces, 'sh', '-c', script, folder]);
  await once(holder.stdout, 'data');
  const inside = `/proc/${holder.pid}/root${folder}`;
  const asUser = isRoot ? [] : ['--user', '--preserve-credentials'];
  return {
    wrapper: ['nsenter', '--target', String(holder.pid), '--mount', ...asUser],
    fill({ leaving }) {
      const { bavail, bsize } = statfsSync(inside);
      appendFileSync(`${inside}/filler`, Buffer.alloc(bavail * bsize - leaving));
    },
    free: () => rmSync(`${inside}/filler`),
    remove: () => holder.stdin.end(),
  };
}
