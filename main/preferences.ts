import Store from 'electron-store';
import path from 'node:path';
import type { ConsoleState } from '#contract/hosting/desktop';
import type { ReaderProfile, SerialReader } from '#contract/methods/readers';
import { refusal } from '#contract/platform/core';

/** Never a secret: this file is plain JSON. */
interface PreferenceValues {
  serverAddress?: string;
  /** Of the certificate of the shared desk at that address, as a person compared it. */
  serverFingerprint?: string;
  /** The embedded service keeps its port, so that scripts can find it. */
  port?: number;
  /** As last heard, for a sign-in form that is drawn before the service has answered. */
  embeddedCompanyName?: string | null;
  /** The company that this desk signs in to. */
  companyHostName?: string;
  /** The customer that the stored session is managing. */
  customerHostName?: string;
  theme?: ConsoleState['theme'];
  /** Stored, so that nobody reaches the operator's session by restarting the console. */
  barrier?: 'confined' | 'locked';
  /** No session is stored, so the sign-in form need not wait for the keychain. */
  isSignedOut?: true;
  areUpdatesOff?: boolean;
  serialReaders?: SerialReader[];
  readerProfiles?: Record<string, ReaderProfile>;
}

export type Preferences = Store<PreferenceValues>;

/** A damaged file is not started afresh: losing a reader's format would change its badges' ids. */
export function openPreferences(profileFolder: string): Preferences {
  try {
    return new Store<PreferenceValues>({
      cwd: profileFolder,
      name: 'preferences',
      configFileMode: 0o600,
    });
  } catch {
    throw refusal('profileUnreadable', { file: path.join(profileFolder, 'preferences.json') });
  }
}
