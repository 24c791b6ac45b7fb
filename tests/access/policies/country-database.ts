// Writes a small file in the MaxMind DB format, since the real ones may not be passed on.
import ipaddr from 'ipaddr.js';

const types = { text: 2, uint32: 6, map: 7 };

function encode(value) {
  const control = (type, size) => Buffer.of((type << 5) | size);
  if (typeof value === 'string')
    return Buffer.concat([control(types.text, value.length), Buffer.from(value)]);
  if (typeof value === 'number')
    return Buffer.concat([
      control(types.uint32, 4),
      Buffer.from(value.toString(16).padStart(8, '0'), 'hex'),
    ]);
  const entries = Object.entries(value);
  return Buffer.concat([control(types.map, entries.length), ...entries.flat().map(encode)]);
}

/** `blocks` gives the record of each CIDR block. A text stands for a record in MaxMind's layout. */
export function countryDatabase(blocks, { ipVersion = 6 } = {}) {
  const nodes = [[]];
  let data = Buffer.alloc(0);
  for (const [block, record] of Object.entries(blocks)) {
    const [address, length] = ipaddr.parseCIDR(block);
    const own = address.toByteArray().map((byte) => byte.toString(2).padStart(8, '0'));
    const lead = ipVersion === 6 && address.kind() === 'ipv4' ? '0'.repeat(96) : '';
    const bits = [...(lead + own.join('').slice(0, length))];
    const last = bits.pop();
    const leaf = bits.reduce((node, bit) => nodes[(node[bit] ??= nodes.push([]) - 1)], nodes[0]);
    leaf[last] = { offset: data.length };
    data = Buffer.concat([
      data,
      encode(typeof record === 'string' ? { country: { iso_code: record } } : record),
    ]);
  }

  const tree = Buffer.alloc(nodes.length * 6);
  for (const [index, node] of nodes.entries()) {
    for (const side of [0, 1]) {
      const next = node[side] ?? nodes.length;
      const value = typeof next === 'number' ? next : nodes.length + 16 + next.offset;
      tree.writeUIntBE(value, index * 6 + side * 3, 3);
    }
  }
  const metadata = encode({
    binary_format_major_version: 2,
    binary_format_minor_version: 0,
    build_epoch: Date.parse('2031-02-01T12:00:00Z') / 1000,
    database_type: 'Test-Country',
    ip_version: ipVersion,
    node_count: nodes.length,
    record_size: 24,
  });
  return Buffer.concat([
    tree,
    Buffer.alloc(16),
    data,
    Buffer.from('\xAB\xCD\xEFMaxMind.com', 'latin1'),
    metadata,
  ]);
}
