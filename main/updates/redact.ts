const removed = '[removed]';
const secretName = '(?:password|passphrase|secret|token|cookie|pin|key)';

const valueAfter = (joint: string, value: string): [RegExp, string] => [
  new RegExp(`(${secretName}${joint})${value}`, 'gi'),
  `$1${removed}`,
];

const patterns: [RegExp, string][] = [
  // A name and password in an address, and a query, which may hold a one-time code.
  [/(:\/\/)[^\s/"]*@/g, `$1${removed}@`],
  [/(https?:\/\/[^\s?"]{1,2000}\?)[^\s"\\]+/g, `$1${removed}`],
  [/\b(Bearer|Basic) +[^\s"\\]+/gi, `$1 ${removed}`],
  // A named value: in JSON, in JSON that is quoted inside JSON, and bare.
  valueAfter('" *: *"', String.raw`(?:[^"\\]|\\.)*`),
  valueAfter(String.raw`\\" *: *\\"`, String.raw`(?:[^"\\]|\\\\(?:\\.|[^"\\])|\\[^"\\])*`),
  valueAfter(' *= *', String.raw`[^\s"]+`),
  // Lanyard's own tokens and API keys, and a mail address.
  [/\blyd_[\w-]+/g, removed],
  [/(?<![\w.+-])[\w.+-]+@[a-z][\w-]*(?:\.[\w-]+)*\.[a-z]{2,}\b/gi, removed],
];

/** Keys and tokens are long runs of base64 or hex. Trace ids, error codes and paths are kept. */
function hideIfRandom(run: string): string {
  if (/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(run)) return run;
  if (/^[A-Z]+(_[A-Z]+){2,}$/.test(run)) return run;
  if (/^[0-9a-f]+$/i.test(run)) return removed;
  const inWords = run.match(/[A-Z]?[a-z]{3,}|\//g)?.join('').length ?? 0;
  const isPath = /\/(dist|node_modules|resources)\//.test(run);
  return isPath || inWords > 0.8 * run.length ? run : removed;
}

/**
 * Nothing secret is logged on purpose. This is for what a library puts in an error's message.
 * `known` are secrets that this process holds.
 */
export function redact(text: string, known: string[] = []): string {
  const withoutKnown = known
    .filter(Boolean)
    .reduce((rest, secret) => rest.replaceAll(secret, removed), text);
  return patterns
    .reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), withoutKnown)
    .replace(/[\w+/@-]{32,}=*/g, hideIfRandom);
}
