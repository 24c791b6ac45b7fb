// A DNS server on loopback that answers TXT questions from a map.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';

function answerTo(query, zone) {
  const labels = [];
  let end = 12;
  for (; query[end]; end += query[end] + 1)
    labels.push(query.toString('latin1', end + 1, end + 1 + query[end]));
  const found = zone.get(labels.join('.').toLowerCase());
  const records = Array.isArray(found) ? found : [];
  const status = found === 'fails' ? 2 : found ? 0 : 3;
  const answers = records.map((text) => {
    // In several pieces, as a long record comes.
    const data = text.match(/.{1,40}/g).flatMap((part) => [part.length, ...Buffer.from(part)]);
    return Buffer.from([0xc0, 12, 0, 16, 0, 1, 0, 0, 0, 0, 0, data.length, ...data]);
  });
  const header = [query[0], query[1], 0x85, 0x80 | status, 0, 1, 0, answers.length, 0, 0, 0, 0];
  return Buffer.concat([Buffer.from(header), query.subarray(12, end + 5), ...answers]);
}

/** `zone` maps a name to its records, or to 'fails'. */
export async function startDns() {
  const zone = new Map();
  const socket = createSocket('udp4', (query, { port, address }) =>
    socket.send(answerTo(query, zone), port, address),
  );
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return { zone, address: `127.0.0.1:${socket.address().port}`, close: () => socket.close() };
}
