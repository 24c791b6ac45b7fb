import { isLoopback, line, message, z } from '#contract/platform/core';

/** HTTPS, or HTTP on the person's own computer, with no name or password in it. */
export function isSafeWebAddress(text: string): boolean {
  const url = URL.parse(text);
  if (!url || url.username || url.password || /\s/.test(text)) return false;
  return url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname));
}

export const webAddress = line(2000)
  .min(1)
  .refine(isSafeWebAddress, { error: (issue) => badAddress(String(issue.input)) });

const badAddress = (address: string): string =>
  message('fields', 'applicationAddress', { address });

/** Checked as a whole, so that the message stands beside the one field that holds them all. */
export function addressList(
  isGood: (address: string) => boolean,
  problem: 'applicationAddress' | 'redirectAddress' = 'applicationAddress',
) {
  return z
    .array(line(2000))
    .max(20)
    .superRefine((addresses, context) => {
      for (const address of addresses) {
        if (/[#*]/.test(address)) context.addIssue(message('fields', 'exactAddress', { address }));
        else if (!isGood(address)) context.addIssue(message('fields', problem, { address }));
      }
    });
}
