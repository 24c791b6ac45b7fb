// Runs the Electron tests on the desk rig, then the unit and service tests.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

interface Tally {
  hasPassed: boolean;
  passed: number;
  failed: number;
  skipped: number;
}

const reports = mkdtempSync(path.join(tmpdir(), 'lanyard-reports-'));

async function passes(args: string[], environment: NodeJS.ProcessEnv = {}): Promise<boolean> {
  // The command and the service start hundreds of times, and need be compiled only once.
  const env = { ...process.env, NODE_COMPILE_CACHE: path.join(reports, 'code'), ...environment };
  const exit = await once(spawn(process.execPath, args, { stdio: 'inherit', env }), 'exit');
  return exit[0] === 0;
}

async function runUnitTests(): Promise<Tally> {
  const report = path.join(reports, 'unit.json');
  const hasPassed = await passes([
    'node_modules/vitest/vitest.mjs',
    'run',
    '--reporter=default',
    '--reporter=json',
    `--outputFile=${report}`,
  ]);
  const counts = JSON.parse(readFileSync(report, 'utf8')) as Record<
    `num${'Passed' | 'Failed' | 'Pending'}Tests`,
    number
  >;
  return {
    hasPassed,
    passed: counts.numPassedTests,
    failed: counts.numFailedTests,
    skipped: counts.numPendingTests,
  };
}

async function runDesk(desk: number, desks: number): Promise<Tally> {
  const report = path.join(reports, `desk-${desk}.json`);
  const hasPassed = await passes(
    [
      'tests/rigs/desk.ts',
      process.execPath,
      'node_modules/@playwright/test/cli.js',
      'test',
      '--reporter=list,json',
      `--shard=${desk}/${desks}`,
      `--output=test-results/desk-${desk}`,
    ],
    {
      PLAYWRIGHT_JSON_OUTPUT_FILE: report,
      RIG_DESK: String(desk),
      RIG_PICTURES: process.env.RIG_PICTURES ?? 'no',
    },
  );
  const { stats } = JSON.parse(readFileSync(report, 'utf8')) as {
    stats: Record<'expected' | 'unexpected' | 'skipped', number>;
  };
  return { hasPassed, passed: stats.expected, failed: stats.unexpected, skipped: stats.skipped };
}

// Two consoles on one display would take the keyboard from each other.
const desks = spawnSync('xvfb-run', ['--help']).error ? [1] : [1, 2];
const deskRuns = desks.map((desk) => runDesk(desk, desks.length));
// The desks never end together, so Vitest takes up the core that the first one leaves.
const tallies = await Promise.all([...deskRuns, Promise.race(deskRuns).then(runUnitTests)]);
rmSync(reports, { recursive: true });

const total = (kind: Exclude<keyof Tally, 'hasPassed'>): string =>
  `${tallies.reduce((sum, tally) => sum + tally[kind], 0)} ${kind}`;
console.log([total('passed'), total('failed'), total('skipped')].join(', '));
process.exitCode = tallies.every(({ hasPassed }) => hasPassed) ? 0 : 1;
