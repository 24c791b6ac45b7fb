import ipaddr from 'ipaddr.js';
import { BlockList } from 'node:net';
import { expect, test } from 'vitest';
import {
  isInRange,
  parseAddress,
  parseRange,
} from '#internal/service/access/policies/addresses.ts';
import { deviceOf } from '#internal/service/access/policies/device.ts';
import { fc } from '#tests/rigs/seeded.ts';

const holds = (range, address) => isInRange(parseAddress(address), parseRange(range));

test.for([
  ['ipv4', 4, ipaddr.IPv4],
  ['ipv6', 16, ipaddr.IPv6],
])("a block of %s holds what Node's own BlockList says that it does", ([kind, size, family]) => {
  const bytes = fc.array(fc.integer({ min: 1, max: 255 }), { minLength: size, maxLength: size });
  fc.assert(
    fc.property(bytes, fc.nat(size * 8), fc.nat(size * 8 - 1), (base, prefix, flipped) => {
      const start = family
        .networkAddressFromCIDR(`${ipaddr.fromByteArray(base)}/${prefix}`)
        .toString();
      const neighbour = ipaddr
        .fromByteArray(base.with(flipped >> 3, base[flipped >> 3] ^ (128 >> (flipped & 7))))
        .toString();
      const peer = new BlockList();
      peer.addSubnet(start, prefix, kind);
      expect(holds(`${start}/${prefix}`, neighbour)).toBe(peer.check(neighbour, kind));
    }),
  );
});

test('any text is a range or is refused by name', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.stringMatching(/^[\da-f:./ -]{1,24}$/)), (text) => {
      try {
        const { first, last } = parseRange(text);
        return first <= last;
      } catch (error) {
        return error.failure.fields.ranges.startsWith(text);
      }
    }),
  );
});

test.for([
  ['10.20.4.1 - 10.20.4.99', '10.20.4.99', true],
  ['10.20.4.1-10.20.4.99', '10.20.4.100', false],
  ['10.20.4.17', '::ffff:10.20.4.17', true],
  ['::ffff:10.20.0.0/112', '10.20.4.17', true],
  ['2001:DB8::/32', '2001:db8:0:1::7', true],
  ['fe80::/10', 'fe80::1%eth0', true],
  ['::/0', '10.20.4.17', false],
  ['0.0.0.0/0', '::1', false],
])('%s holds %s: %s', ([range, address, expected]) => {
  expect(holds(range, address)).toBe(expected);
});

test.for([
  ['10.20.4.17/16', 'Did you mean 10.20.0.0/16?'],
  ['10.0.0.9-10.0.0.1', 'ends before it starts'],
  ...['10.1', '010.0.0.1', '10.0.0.0/33', '10.0.0.1-::1', '256.0.0.1', 'ward 4'].map((text) => [
    text,
    'is not an address or a range',
  ]),
])('the range %s is refused', ([text, cause]) => {
  expect(() => parseRange(text)).toThrow(cause);
});

const webKit = 'AppleWebKit/537.36 (KHTML, like Gecko)';
const chrome = `Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${webKit} Chrome/140.0.0.0 Safari/537.36`;

test.for([
  ['chrome', 'windows', chrome],
  ['edge', 'windows', `${chrome} Edg/140.0.0.0`],
  [
    'console',
    'linux',
    `Mozilla/5.0 (X11; Linux x86_64) ${webKit} Chrome/140.0.0.0 Electron/45.0.0 Safari/537.36`,
  ],
  [
    'firefox',
    'macos',
    'Mozilla/5.0 (Macintosh; Intel Mac OS X 10.15; rv:140.0) Gecko/20100101 Firefox/140.0',
  ],
  [
    'safari',
    'ios',
    `Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) ${webKit} Version/18.0 Mobile/15E148 Safari/604.1`,
  ],
  [
    'chrome',
    'android',
    `Mozilla/5.0 (Linux; Android 10; K) ${webKit} Chrome/140.0.0.0 Mobile Safari/537.36`,
  ],
  [
    'chrome',
    'chromeos',
    `Mozilla/5.0 (X11; CrOS x86_64 14541.0.0) ${webKit} Chrome/140.0.0.0 Safari/537.36`,
  ],
  ['other', 'other', 'constructor/1.0'],
  ['other', 'other', ''],
])('%s on %s is recognised', ([browser, system, userAgent]) => {
  expect(deviceOf(userAgent, { isAtLanyard: true })).toEqual({ browser, system });
});

test("an application's own Electron is not the console", () => {
  expect(deviceOf(`${chrome} Electron/45.0.0`, { isAtLanyard: false }).browser).toBe('other');
});
