// What a station runs for a thick client or a bridge profile. The service asks too, so that the log
// shows a program that the station refused as a refusal.
import {
  userNameMark,
  usualBridgePorts,
  type BridgeSettings,
  type ThickClientSettings,
} from '#contract/access/applications';
import { refusal } from '#contract/platform/core';

export interface Command {
  program: string;
  arguments: string[];
}

interface Connection {
  protocol: BridgeSettings['protocol'];
  host: string;
  /** The host as it stands before a port, which for IPv6 is in brackets. */
  bracketed: string;
  port: number;
  user: string;
}

interface Client {
  /** Matches the program's file name, less any `.exe`. */
  file: RegExp;
  protocols: BridgeSettings['protocol'][];
  argumentsFor(connection: Connection): string[];
}

const asUrl = ({ protocol, user, bracketed, port }: Connection): string =>
  `${protocol}://${user && `${encodeURIComponent(user)}@`}${bracketed}:${port}`;

const clients: Client[] = [
  {
    file: /^mstsc$/,
    protocols: ['rdp'],
    argumentsFor: ({ bracketed, port }) => [`/v:${bracketed}:${port}`],
  },
  {
    file: /^(x|w|wl|sdl-)freerdp3?$/,
    protocols: ['rdp'],
    argumentsFor: ({ bracketed, port, user }) => [
      `/v:${bracketed}:${port}`,
      ...(user ? [`/u:${user}`] : []),
    ],
  },
  {
    file: /^putty$/,
    protocols: ['ssh'],
    argumentsFor: ({ host, port, user }) =>
      ['-ssh', '-P', String(port), user ? ['-l', user] : [], host].flat(),
  },
  {
    file: /^(vncviewer|xtigervncviewer|tvnviewer)$/,
    protocols: ['vnc'],
    argumentsFor: ({ bracketed, port }) => [`${bracketed}::${port}`],
  },
  {
    file: /^remmina$/,
    protocols: ['rdp', 'ssh', 'vnc'],
    argumentsFor: (connection) => ['-c', asUrl(connection)],
  },
  // macOS hands these to Terminal and Screen Sharing.
  { file: /^open$/, protocols: ['ssh', 'vnc'], argumentsFor: (connection) => [asUrl(connection)] },
];

const fileOf = (program: string): string => program.toLowerCase().replace(/^.*[/\\]|\.exe$/g, '');

/** Windows ignores letter case in a path. */
const pathKey = (path: string): string => (path.startsWith('/') ? path : path.toLowerCase());

function withUserName(text: string, userName: string): string {
  if (text.startsWith(userNameMark) && /^[-/+@]/.test(userName))
    throw refusal('launchUserNameUnfit', { userName });
  return text.replaceAll(userNameMark, () => userName);
}

function bridgeCommand(settings: BridgeSettings, allowed: string[], userName: string): Command {
  const { protocol, host } = settings;
  const connection = {
    protocol,
    host,
    bracketed: host.includes(':') ? `[${host}]` : host,
    port: settings.port ?? usualBridgePorts[protocol],
    user: withUserName(settings.userName, userName),
  };
  for (const program of allowed) {
    const client = clients.find(
      ({ file, protocols }) => protocols.includes(protocol) && file.test(fileOf(program)),
    );
    if (client) return { program, arguments: client.argumentsFor(connection) };
  }
  throw refusal('launchClientNotAllowed', { protocol: protocol.toUpperCase() });
}

/** The program that it gives is always one of `allowed`. */
export function commandFor(
  settings: ThickClientSettings | BridgeSettings,
  allowed: string[],
  userName: string,
): Command {
  if (settings.kind === 'bridge') return bridgeCommand(settings, allowed, userName);
  const program = allowed.find((path) => pathKey(path) === pathKey(settings.program));
  if (!program) throw refusal('launchProgramNotAllowed', { program: settings.program });
  return { program, arguments: settings.arguments.map((text) => withUserName(text, userName)) };
}
