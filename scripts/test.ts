// Runs the unit and service tests, then the Electron tests on the desk rig.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const reports = mkdtempSync(path.join(tmpdir(), 'lanyard-reports-'));
const [unitReport, electronReport] = [
  path.join(reports, 'unit.json'),
  path.join(reports, 'electron.json'),
];

function passes(args: string[]): boolean {
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: electronReport };
  return spawnSync(process.execPath, args, { stdio: 'inherit', env }).status === 0;
}

const results = [
  passes([
    'node_modules/vitest/vitest.mjs',
    'run',
    '--reporter=default',
    '--reporter=json',
    `--outputFile=${unitReport}`,
  ]),
  passes([
    'tests/rigs/desk.ts',
    process.execPath,
    'node_modules/@playwright/test/cli.js',
    'test',
    '--reporter=list,json',
  ]),
];

const unit = JSON.parse(readFileSync(unitReport, 'utf8')) as Record<
  `num${'Passed' | 'Failed' | 'Pending'}Tests`,
  number
>;
const { stats } = JSON.parse(readFileSync(electronReport, 'utf8')) as {
  stats: Record<'expected' | 'unexpected' | 'skipped', number>;
};
rmSync(reports, { recursive: true });

console.log(
  `${unit.numPassedTests + stats.expected} passed, ${unit.numFailedTests + stats.unexpected} failed, ${unit.numPendingTests + stats.skipped} skipped`,
);
process.exitCode = results.every(Boolean) ? 0 : 1;
