import { expect, test } from 'vitest';
import { networkOf } from '#service/platform/core';

// Familiar places are stored in this form, so it must never change.
test.each([
  ['203.0.113.7', '203.0.113.7'],
  ['::ffff:203.0.113.7', '203.0.113.7'],
  ['::FFFF:cb00:7107', '203.0.113.7'],
  ['2001:0DB8:00a0:0001:2:3:4:5', '2001:db8:a0:1::/64'],
  ['2001:db8::17', '2001:db8:0:0::/64'],
  ['fe80::1%eth0', 'fe80:0:0:0::/64'],
  ['::1', '0:0:0:0::/64'],
  ['1::2::3', '1::2::3'],
  ['', ''],
])('%s counts as %s', (address, network) => {
  expect(networkOf(address)).toBe(network);
});
