// The runners' output is interleaved and long, so what went wrong is said again at the end.
import { readFileSync } from 'node:fs';

export interface Outcome {
  name: string;
  state: 'passed' | 'passed at the second try' | 'failed' | 'skipped';
  error: string | undefined;
}

interface VitestReport {
  testResults: {
    name: string;
    assertionResults: { fullName: string; status: string; failureMessages: string[] }[];
  }[];
}

export function readVitestReport(file: string): Outcome[] {
  const { testResults } = JSON.parse(readFileSync(file, 'utf8')) as VitestReport;
  return testResults.flatMap(({ name, assertionResults }) =>
    assertionResults.map(({ fullName, status, failureMessages }) => ({
      name: `${name}: ${fullName}`,
      state: status === 'passed' || status === 'failed' ? status : 'skipped',
      error: failureMessages[0],
    })),
  );
}

const playwrightStates = {
  expected: 'passed',
  flaky: 'passed at the second try',
  unexpected: 'failed',
  skipped: 'skipped',
} as const;

interface PlaywrightSuite {
  suites?: PlaywrightSuite[];
  specs?: {
    file: string;
    title: string;
    tests: {
      status: keyof typeof playwrightStates;
      results: { errors: { message: string }[] }[];
    }[];
  }[];
}

function outcomesIn({ suites = [], specs = [] }: PlaywrightSuite): Outcome[] {
  const own = specs.flatMap(({ file, title, tests }) =>
    tests.map(({ status, results }) => ({
      name: `${file}: ${title}`,
      state: playwrightStates[status],
      error: results[0]?.errors.map(({ message }) => message).join('\n'),
    })),
  );
  return [...own, ...suites.flatMap(outcomesIn)];
}

export function readPlaywrightReport(file: string): Outcome[] {
  return outcomesIn(JSON.parse(readFileSync(file, 'utf8')) as PlaywrightSuite);
}

export function summaryOf(outcomes: Outcome[]): string {
  const troubles = outcomes
    .filter(({ state }) => state !== 'passed' && state !== 'skipped')
    .map(({ name, state, error = '' }) => `${name}\n${state}: ${error.slice(0, 1500)}\n`);
  const count = (...states: Outcome['state'][]): number =>
    outcomes.filter(({ state }) => states.includes(state)).length;
  const passed = count('passed', 'passed at the second try');
  const totals = `${passed} passed, ${count('failed')} failed, ${count('skipped')} skipped`;
  return [...troubles, totals].join('\n');
}
