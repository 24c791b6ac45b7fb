// Runs the three checks side by side. Each one's words are printed together, when it ends.
import { execFile } from 'node:child_process';

const lint = ['node_modules/eslint/bin/eslint.js', '--max-warnings', '0'];
// The linter takes longer than the others together, so it runs in two halves.
const checks = [
  [...lint, 'renderer', 'tests'],
  [...lint, '.', '--ignore-pattern', 'renderer', '--ignore-pattern', 'tests'],
  ['node_modules/prettier/bin/prettier.cjs', '--check', '--log-level', 'warn', '.'],
  ['node_modules/typescript/bin/tsc'],
];

for (const args of checks)
  execFile(process.execPath, args, { maxBuffer: Infinity }, (error, stdout, stderr) => {
    process.stdout.write(stdout);
    process.stderr.write(stderr);
    if (error) process.exitCode = 1;
  });
