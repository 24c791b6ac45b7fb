// A real domain controller. Its ports are fixed, so it runs only inside the desk rig's private network.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { newCertificate } from './certificate.ts';
import { administer } from './ldap.ts';
import { findProgram, skipReason } from './programs.ts';

export const domain = 'DC=harbour,DC=example';
export const administrator = { name: 'Administrator@harbour.example', password: 'Admin-Secret-91' };

/** Making a domain gives files to other users, which a namespace's make-believe root cannot. */
const isRoot = () =>
  process.getuid?.() === 0 && readFileSync('/proc/self/uid_map', 'utf8').includes('4294967295');

export const sambaSkipReason = () =>
  !isRoot()
    ? 'Needs root.'
    : skipReason(
        findProgram('samba') && process.env.RIG_IS_PRIVATE === 'yes',
        'samba, samba-ad-provision and network namespaces',
      );

const asOptions = (settings) =>
  Object.entries(settings).map((pair) => `--option=${pair.join('=')}`);

export async function startSamba() {
  const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-samba-'));
  const at = (name) => path.join(folder, name);
  const { key, cert } = newCertificate();
  writeFileSync(at('key'), key, { mode: 0o600 });
  writeFileSync(at('cert'), cert);
  const tool = (words, ...more) =>
    execFileSync('samba-tool', [...words.split(' '), ...more], { stdio: 'pipe' });
  tool(
    'domain provision --realm=HARBOUR.EXAMPLE --domain=HARBOUR --host-name=dc1 --host-ip=127.0.0.1 --dns-backend=NONE',
    ...[`--targetdir=${at('dc')}`, `--adminpass=${administrator.password}`],
    ...asOptions({
      interfaces: 'lo',
      'bind interfaces only': 'yes',
      'vfs objects': 'acl_xattr xattr_tdb',
    }),
  );
  const settings = {
    ...{ 'server services': 'ldap', 'pid directory': folder },
    ...{ 'tls keyfile': at('key'), 'tls certfile': at('cert'), 'tls cafile': '' },
  };
  // In the foreground it ends when its input does.
  const server = spawn(
    findProgram('samba'),
    ['-i', '-M', 'single', '-s', at('dc/etc/smb.conf'), ...asOptions(settings)],
    {
      stdio: ['pipe', 'ignore', 'ignore'],
    },
  );
  const tools = await administer(
    { url: 'ldaps://127.0.0.1:636', tlsOptions: { ca: cert } },
    administrator.name,
    administrator.password,
  );
  return {
    ...tools,
    authority: cert,
    async stop() {
      await tools.admin.unbind();
      server.kill('SIGKILL');
      await once(server, 'exit');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
