// Runs the Electron tests on the desk rig, then the unit, component and service tests.
// With the argument `long`, it runs those that it otherwise leaves out.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { readPlaywrightReport, readVitestReport, summaryOf, type Outcome } from './test-reports.ts';

const tier = process.argv[2] === 'long' ? 'long' : 'usual';
/** They are kept, since they give each test's time. */
const reports = path.resolve('test-results/reports', tier);
rmSync(reports, { recursive: true, force: true });
const compiled = mkdtempSync(path.join(tmpdir(), 'lanyard-compiled-'));

async function run(args: string[], environment: NodeJS.ProcessEnv = {}): Promise<void> {
  // The command and the service start hundreds of times, and need be compiled only once.
  const env = { ...process.env, NODE_COMPILE_CACHE: compiled, ...environment };
  const exit = await once(spawn(process.execPath, args, { stdio: 'inherit', env }), 'exit');
  if (exit[0] !== 0) process.exitCode = 1;
}

async function runVitest(): Promise<Outcome[]> {
  const report = path.join(reports, 'vitest.json');
  await run([
    'node_modules/vitest/vitest.mjs',
    'run',
    `--project=${tier === 'long' ? '' : '!'}long-*`,
    '--reporter=default',
    '--reporter=json',
    `--outputFile=${report}`,
  ]);
  return readVitestReport(report);
}

async function runDesk(desk: number, desks: number): Promise<Outcome[]> {
  const report = path.join(reports, `desk-${desk}.json`);
  await run(
    [
      'tests/rigs/desk.ts',
      process.execPath,
      'node_modules/@playwright/test/cli.js',
      'test',
      '--reporter=list,json',
      `--project=${tier}`,
      `--shard=${desk}/${desks}`,
      `--output=test-results/${tier}-desk-${desk}`,
    ],
    {
      PLAYWRIGHT_JSON_OUTPUT_FILE: report,
      RIG_DESK: String(desk),
    },
  );
  return readPlaywrightReport(report);
}

// Two consoles on one display would take the keyboard from each other. A console often waits, so
// it takes three to keep two cores busy.
const desks = tier === 'long' || spawnSync('xvfb-run', ['--help']).error ? [1] : [1, 2, 3];
const deskRuns = desks.map((desk) => runDesk(desk, desks.length));
// The desks never end together, so Vitest takes up the core that the first one leaves.
const vitest = tier === 'long' ? runVitest() : Promise.race(deskRuns).then(runVitest);
const outcomes = await Promise.all([...deskRuns, vitest]);
rmSync(compiled, { recursive: true });
console.log(summaryOf(outcomes.flat()));
