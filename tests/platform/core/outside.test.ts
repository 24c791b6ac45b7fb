import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { checkedLookup, fetchOutside, isListed, isLocalAddress } from '#service/platform/core';

// The check alone. Nothing connects to any of these addresses.
const own = ['10.1.2.3', 'fd00:1::5', 'fe80::1%eth0', '93.184.216.1'];

test.for(
  `127.0.0.1 127.9.9.9 0.0.0.0 :: ::1 ::ffff:127.0.0.1 ::ffff:7f00:1 169.254.169.254 169.254.0.1
  ::ffff:169.254.169.254 64:ff9b::a9fe:a9fe fe80::2 fe80::2%eth0 fd00:ec2:0::254 10.1.2.3
  ::ffff:10.1.2.3 fd00:1:0::5 10.1.2.4 172.16.0.1 192.168.1.1 100.64.0.1 100.100.100.200 224.0.0.1
  240.0.0.1 255.255.255.255 192.0.2.7 198.18.0.1 168.63.129.16 fc00::1 fec0::1 ff02::1 2001:db8::1
  ::a00:1 2002:a00:1:: 2001:0:a00:1:: 64:ff9b::a00:1 64:ff9b:1::a00:1 93.184.216.1`.split(/\s+/),
)("%s is not public, or is the service's own", (address) => {
  expect(isLocalAddress(address, own)).toBe(true);
});

test.for(['93.184.216.2', '169.253.0.1', '172.32.0.1', '::ffff:93.184.216.2', '2606:2800::1'])(
  '%s is public',
  (address) => {
    expect(isLocalAddress(address, own)).toBe(false);
  },
);

test("the operator's list takes addresses and ranges of both kinds", () => {
  const listed = ['10.1.0.0/16', '192.168.1.5', 'fd00:1::/32'];
  const addresses = [
    '10.1.9.9',
    '::ffff:10.1.9.9',
    '192.168.1.5',
    'fd00:1::7',
    '10.2.0.1',
    '192.168.1.6',
    'fd00:2::7',
  ];
  expect(addresses.filter((address) => isListed(address, listed))).toEqual(addresses.slice(0, 4));
});

test('a limited company is refused before any connection, and an allowed address is held to', async () => {
  for (const host of ['127.0.0.1', '[::1]'])
    await expect(checkedLookup(host, 'limited')).rejects.toThrow('Only its operator');
  const answers = [];
  (await checkedLookup('127.0.0.2', ['127.0.0.2']))('another.example', {}, (_, address) =>
    answers.push(address),
  );
  expect(answers).toEqual(['127.0.0.2']);
  await expect(checkedLookup('127.0.0.1', ['127.0.0.2'])).rejects.toThrow('Only its operator');
});

test('an answer that is too slow or too large is refused, and a redirect is not followed', async () => {
  const server = createServer(({ url }, response) => {
    if (url === '/slow') response.write('It begins, and never ends');
    else if (url === '/large') response.end('x'.repeat(2049));
    else response.writeHead(302, { location: '/large' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const get = (path, limits) =>
    fetchOutside(`http://127.0.0.1:${server.address().port}${path}`, {
      reach: 'anywhere',
      ...limits,
    });

  await expect(get('/slow', { seconds: 0.1 })).rejects.toThrow('did not answer within');
  await expect(get('/large', { largestBytes: 2048 })).rejects.toThrow('larger than 2 KB');
  expect((await get('/moved')).status).toBe(302);
});
