// The system's own programs for the commands that reach beyond the console.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { largestCommandOutput, type CommandName } from '#contract/sync/devices';

/** A full path and its arguments, all fixed here. Nothing that the service sends is in one. */
export type Program = readonly [file: string, ...args: string[]];

type Programs = Partial<Record<CommandName, Program>>;

const system32 = 'C:\\Windows\\System32\\';
const systemEvents = (verb: string): Program => [
  '/usr/bin/osascript',
  '-e',
  `tell application "System Events" to ${verb}`,
];

const programs: Partial<Record<NodeJS.Platform, Programs>> = {
  win32: {
    Offline: [`${system32}ipconfig.exe`, '/release'],
    Shutdown: [`${system32}shutdown.exe`, '/s', '/t', '60'],
    Restart: [`${system32}shutdown.exe`, '/r', '/t', '60'],
    Services: [`${system32}sc.exe`, 'query'],
  },
  darwin: {
    Shutdown: systemEvents('shut down'),
    Restart: systemEvents('restart'),
    Services: ['/bin/launchctl', 'list'],
  },
  linux: {
    Offline: ['/usr/bin/nmcli', 'networking', 'off'],
    Shutdown: ['/sbin/shutdown', '--poweroff', '+1'],
    Restart: ['/sbin/shutdown', '--reboot', '+1'],
    Services: ['/bin/systemctl', 'list-units', '--type=service', '--state=running', '--no-pager'],
  },
};

export const programFor = (platform: NodeJS.Platform, name: CommandName): Program | undefined =>
  programs[platform]?.[name];

/** Starts it with no shell, and gives what it printed. */
export async function runProgram([file, ...args]: Program): Promise<string> {
  const options = { timeout: 30_000, maxBuffer: largestCommandOutput, windowsHide: true };
  return (await promisify(execFile)(file, args, options)).stdout;
}
