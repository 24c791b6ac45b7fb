import { expect, test } from 'vitest';
import { applicationSettings } from '#contract/access/applications';
import { commandFor } from '#contract/access/launcher';
import { fc } from '#tests/rigs/seeded.ts';

const command = (settings, allowed, userName = 'zoe') =>
  commandFor(applicationSettings.parse(settings), allowed, userName);
const thickClient = (program, given = []) => ({ kind: 'thickClient', program, arguments: given });

test('only a path that is listed whole is started, in any letter case on Windows', () => {
  for (const near of ['/opt/viewer2', '/opt/viewer/../sh', '/opt/Viewer', '/tmp/opt/viewer'])
    expect(() => command(thickClient(near), ['/opt/viewer'])).toThrow(/not on its list/);
  expect(command(thickClient('c:\\APPS\\v.exe'), ['C:\\Apps\\V.exe']).program).toBe(
    'C:\\Apps\\V.exe',
  );
  expect(applicationSettings.safeParse(thickClient('viewer')).success).toBe(false);
});

test('a user name arrives as text, and never as an option', () => {
  const given = (argument, name) => command(thickClient('/v', [argument]), ['/v'], name).arguments;
  fc.assert(
    fc.property(fc.string(), (name) => {
      expect(given('--user={userName}', name)).toEqual([`--user=${name}`]);
    }),
  );
  expect(() => given('{userName}', '--exec')).toThrow(/cannot be passed/);
});

test.for([
  ['rdp', 'C:\\Windows\\System32\\mstsc.exe', 'ward.example', '/v:ward.example:3389'],
  ['rdp', '/usr/bin/xfreerdp3', 'fd20::4', '/v:[fd20::4]:3389 /u:zoe@ward'],
  ['ssh', '/usr/bin/putty', 'ward.example', '-ssh -P 22 -l zoe@ward ward.example'],
  ['ssh', '/usr/bin/remmina', 'ward.example', '-c ssh://zoe%40ward@ward.example:22'],
  ['vnc', '/usr/bin/vncviewer', '10.20.0.4', '10.20.0.4::5900'],
])('a profile for %s opens in %s', ([protocol, program, host, expected]) => {
  const profile = { kind: 'bridge', protocol, host, userName: '{userName}' };
  expect(command(profile, ['/bin/sh', program], 'zoe@ward')).toEqual({
    program,
    arguments: expected.split(' '),
  });
  expect(() => command(profile, ['/bin/sh'])).toThrow(/has no \w+ client/);
});

test('a host or a user name cannot be an option, and no step can leave the origin', () => {
  const isTaken = (settings) => applicationSettings.safeParse(settings).success;
  const profile = { kind: 'bridge', protocol: 'ssh', host: 'ward' };
  for (const bad of [{ host: '-oProxy=x' }, { host: 'a b' }, { host: 'a:22' }, { userName: '-x' }])
    expect(isTaken({ ...profile, ...bad })).toBe(false);

  const url = 'https://lab.example';
  const opening = (target) => ({ kind: 'rpa', url, steps: [{ action: 'open', target }] });
  expect(isTaken(opening('/orders?ward=4'))).toBe(true);
  fc.assert(
    fc.property(fc.stringMatching(/^[/\\@:.a ]{0,6}$/), (target) => {
      const path = applicationSettings.safeParse(opening(target)).data?.steps[0].target;
      if (path) expect(new URL(url + path).origin).toBe(url);
    }),
  );
});
