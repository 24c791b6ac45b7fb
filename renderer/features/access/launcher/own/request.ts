// A launch's address ends in `AppId=…&UniqueUserId=…`, in base64url. It grants nothing by itself.
import { launchRequest, type LauncherEntry } from '#contract/access/launcher';
import type { desktop } from '#contract/hosting/desktop';
import { paths, type InputOf } from '#contract/platform/core';

export type LaunchRequest = InputOf<typeof desktop.launch>;

export function launchPath({ applicationId, actingFor }: LauncherEntry): string {
  const pairs = `AppId=${applicationId}${actingFor ? `&UniqueUserId=${actingFor.uniqueUserId}` : ''}`;
  const encoded = btoa(pairs).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${paths.launch}/${encoded}`;
}

export function readRequest(pairs: URLSearchParams, ownId: string): LaunchRequest | undefined {
  const person = pairs.get('UniqueUserId')?.toLowerCase();
  const actingFor = person && person !== ownId ? person : undefined;
  return launchRequest.safeParse({ applicationId: pairs.get('AppId'), actingFor }).data;
}
