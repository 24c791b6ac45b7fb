/** One subscriber has a whole /64 of IPv6, and could otherwise guess from each address in it. */
export function networkOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)/i, '');
  const canonical = URL.parse(`http://[${plain}]`)?.hostname.slice(1, -1);
  if (!canonical) return plain;
  const [head = [], tail = []] = canonical
    .split('::')
    .map((part) => part.split(':').filter(Boolean));
  const zeros = Array<string>(8 - head.length - tail.length).fill('0');
  return `${[...head, ...zeros, ...tail].slice(0, 4).join(':')}::/64`;
}
