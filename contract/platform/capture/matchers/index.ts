import { faceMatcher } from './face.ts';
import type { Matcher } from './matcher.ts';
import { palmMatcher } from './palm.ts';

export * from './face.ts';
export * from './matcher.ts';
export * from './palm.ts';

/** One stays here for as long as a stored template may name its engine. */
const matchers: Matcher[] = [faceMatcher, palmMatcher];

export function matcherFor(engine: string): Matcher | undefined {
  return matchers.find((matcher) => matcher.engine === engine);
}
