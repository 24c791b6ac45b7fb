import { line, message, z } from '#contract/platform/core';

/** In an argument or a profile, it stands for the person's user name. */
export const userNameMark = '{userName}';

export const thickClientSettings = z.strictObject({
  kind: z.literal('thickClient'),
  /** A full path, which each station's own policy must list. */
  program: line(500)
    .min(1)
    .regex(/^(\/|[a-z]:\\)/i, message('fields', 'programPath')),
  /** Each reaches the program whole, as text. */
  arguments: z.array(line(1000)).max(50).default([]),
});

export type ThickClientSettings = z.output<typeof thickClientSettings>;

export const bridgeProtocol = z.enum(['rdp', 'ssh', 'vnc']);

export const usualBridgePorts = { rdp: 3389, ssh: 22, vnc: 5900 };

const isHost = (text: string): boolean =>
  /^[a-z\d][a-z\d.-]*$/i.test(text) || z.ipv6().safeParse(text).success;

export const bridgeSettings = z.strictObject({
  kind: z.literal('bridge'),
  protocol: bridgeProtocol,
  host: line(253).min(1).refine(isHost, message('fields', 'bridgeHost')),
  /** Null for the protocol's usual one. */
  port: z.int().min(1).max(65_535).nullable().default(null),
  /** With none, the client asks. It always asks for the password. */
  userName: line(128)
    .regex(/^(?!-)\S*$/, message('fields', 'bridgeUserName'))
    .default(''),
});

export type BridgeSettings = z.output<typeof bridgeSettings>;
