// Each figure is a ratio to a baseline that is measured in turn with it, in the same run.
import { chmodSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { pcscSkipReason } from '#tests/rigs/pcsc.ts';
import { postgresSkipReason } from '#tests/rigs/postgres.ts';
import { slapdSkipReason } from '#tests/rigs/slapd.ts';
import { measureAuditPages } from './audit.ts';
import { measureSync } from './directory.ts';
import { measureFrames } from './frames.ts';
import { measureImport } from './import.ts';
import { measureDistantJobs, measureJobs } from './jobs.ts';
import { measureMemory } from './memory.ts';
import { measureScale } from './scale/index.ts';
import { measureScreens } from './scale/screens.ts';
import { measureSearch } from './search.ts';
import { measureShiftChange } from './shift-change.ts';
import { measureOidc, measureSignIns, measureSignInsOnPostgres } from './sign-in.ts';
import { measureStartUp } from './start-up.ts';
import { measureStationsOnPostgres, measureStationsOnSqlite } from './stations.ts';
import { measureTap } from './tap.ts';

const benchmarks = [
  { id: 'start-up', measure: measureStartUp },
  { id: 'memory', measure: measureMemory },
  { id: 'tap', measure: measureTap, skipReason: pcscSkipReason },
  { id: 'search', measure: measureSearch },
  { id: 'scale', measure: measureScale },
  { id: 'screens', measure: measureScreens },
  { id: 'import', measure: measureImport },
  { id: 'jobs', measure: measureJobs },
  { id: 'jobs-postgres', measure: measureDistantJobs, skipReason: postgresSkipReason },
  { id: 'audit', measure: measureAuditPages },
  { id: 'signin', measure: measureSignIns },
  { id: 'signin-postgres', measure: measureSignInsOnPostgres, skipReason: postgresSkipReason },
  { id: 'oidc', measure: measureOidc, skipReason: postgresSkipReason },
  { id: 'shift-change', measure: measureShiftChange, skipReason: postgresSkipReason },
  { id: 'frames', measure: measureFrames },
  { id: 'sync', measure: measureSync, skipReason: slapdSkipReason },
  { id: 'stations-sqlite', measure: measureStationsOnSqlite },
  { id: 'stations-postgres', measure: measureStationsOnPostgres, skipReason: postgresSkipReason },
];
const { positionals: wanted, values: options } = parseArgs({
  allowPositionals: true,
  options: { engine: { type: 'string' }, only: { type: 'string' }, keep: { type: 'string' } },
});
const ids = benchmarks.map(({ id }) => id);
const unknown = wanted.find((name) => !ids.includes(name));
if (unknown) throw new Error(`There is no benchmark ${unknown}. Choose from ${ids.join(', ')}.`);
const scratch = mkdtempSync(path.join(tmpdir(), 'lanyard-bench-'));
// Under root, PostgreSQL runs as another user, who must reach its folder in there.
chmodSync(scratch, 0o711);
if (options.keep) mkdirSync(options.keep, { recursive: true });

/** With no baseline, the limit is on the figure itself. A floor is one to stay above. */
function report({ name, ours, against, theirs, limit, unit = 'ms', isFloor = false }) {
  const amount = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
  const figure = against ? ours / theirs : ours;
  const shown = against
    ? `${figure.toFixed(2)} times ${against} (${amount(ours)} to ${amount(theirs)})`
    : amount(ours);
  if (limit === undefined) return console.log(`${name}: ${shown}`);
  const isWithin = isFloor ? figure >= limit : figure <= limit;
  const verdict = isWithin ? 'within' : isFloor ? 'UNDER' : 'OVER';
  console.log(`${name}: ${shown}, ${verdict} the limit of ${limit}`);
  if (!isWithin) process.exitCode = 1;
}

try {
  for (const { id, measure, skipReason } of benchmarks) {
    if (wanted.length > 0 && !wanted.includes(id)) continue;
    if (skipReason?.()) console.log(`Skipped ${id}. ${skipReason()}`);
    else [await measure(scratch, options)].flat().forEach(report);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
