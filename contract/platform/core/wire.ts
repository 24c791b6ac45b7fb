import manifest from '#package.json' with { type: 'json' };

export const productVersion: string = manifest.version;

/** Rises when the service gains something that a console needs. */
export const apiLevel = 1;

/** The lowest level of console that this service still works with. */
export const oldestConsoleLevel = 1;

export const eventsPath = '/api/Events';

export const headers = {
  trace: 'x-trace-id',
  correlation: 'x-correlation-id',
  device: 'x-device-id',
  /** For logs and proxies. The service takes the company from the credential alone. */
  company: 'x-company-host',
  apiLevel: 'x-api-level',
  /** Marks a call that no person asked for, so that it does not count as activity. */
  background: 'x-background',
  /** Marks a call from a hosted page, whose credential is a cookie. */
  hosted: 'x-hosted',
  /** The ticket of the sign-on that a hosted page is signing someone in for. */
  signOn: 'x-sign-on',
  launchSecret: 'x-launch-secret',
  stationKey: 'x-station-key',
  stationTime: 'x-station-time',
  stationNonce: 'x-station-nonce',
  stationSignature: 'x-station-signature',
} as const;

/** What a station signs, so that its signature fits one request, once. */
export function stationProofText(request: {
  path: string;
  time: string;
  nonce: string;
  body: string;
}): string {
  return [
    'lanyard-station-1',
    request.path.toLowerCase(),
    request.time,
    request.nonce,
    request.body,
  ].join('\n');
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(hostname);
}
