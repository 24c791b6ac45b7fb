import type { DesktopEvents, ReadersState } from '#contract/hosting/desktop';
import {
  defaultProfile,
  heartbeatMs,
  interpret,
  keyboardReaderId,
  serialReaderId,
  type FromReaderHost,
  type Reader,
  type ReaderProfile,
  type Reading,
  type SerialReader,
  type Tap,
  type ToReaderHost,
} from '#contract/methods/readers';
import { LogFile } from './log-file.ts';
import { bundlePath } from './paths.ts';
import type { Preferences } from './preferences.ts';
import { Supervisor } from './supervisor.ts';

type HostStatus = Extract<FromReaderHost, { kind: 'status' }>;
type Emit = <Name extends 'readers' | 'tap'>(event: Name, payload: DesktopEvents[Name]) => void;

const mostMissedHeartbeats = 10;

/** It cannot be detected, so it counts once it has been used or calibrated. The window names it. */
const keyboardReader: Reader = {
  id: keyboardReaderId,
  name: '',
  family: 'keyboard',
  state: 'ready',
};

/** Every reader of this console: those of the reader host, and those that need no driver. */
export class ReaderManager {
  readonly #preferences: Preferences;
  readonly #emit: Emit;
  readonly #host: Supervisor<ToReaderHost, FromReaderHost>;
  readonly #lastTaps = new Map<string, Tap>();
  readonly #driverless = new Map<string, Reader>();
  #profiles: Record<string, ReaderProfile>;
  #status: Omit<HostStatus, 'kind'> = { readers: [], faults: [], serialPorts: [] };
  #watchdog: NodeJS.Timeout | undefined;
  #missedHeartbeats = 0;
  #listsPorts = false;

  constructor(profileFolder: string, preferences: Preferences, emit: Emit) {
    this.#preferences = preferences;
    this.#emit = emit;
    this.#profiles = preferences.get('readerProfiles') ?? {};
    this.show({
      ...keyboardReader,
      state: keyboardReaderId in this.#profiles ? 'ready' : 'disconnected',
    });
    this.#host = new Supervisor({
      name: 'Lanyard reader host',
      script: bundlePath('readers/index.js'),
      log: new LogFile(profileFolder, 'readers'),
      onStart: () => {
        this.#missedHeartbeats = 0;
        this.#configureHost();
      },
      onMessage: (message) => this.#heed(message),
      onExit: () => {
        const readers = this.#status.readers.map((reader): Reader => ({
          ...reader,
          state: 'disconnected',
        }));
        this.#setStatus({ ...this.#status, readers, faults: [{ driver: 'host', cause: '' }] });
        return true;
      },
    });
  }

  start(): void {
    if (this.#watchdog) return;
    // Counted in ticks and not by the clock, so that waking from sleep does not look like a hang.
    this.#watchdog = setInterval(() => {
      if (++this.#missedHeartbeats === mostMissedHeartbeats) this.#host.killHung();
    }, heartbeatMs);
    this.#host.start();
  }

  stop(): Promise<void> {
    clearInterval(this.#watchdog);
    return this.#host.stop();
  }

  get state(): ReadersState {
    const readers = [...this.#status.readers, ...this.#driverless.values()].map((reader) => ({
      ...reader,
      profile: this.#profileOf(reader.id),
      lastTap: this.#lastTaps.get(reader.id) ?? null,
    }));
    return { readers, faults: this.#status.faults, serialPorts: this.#status.serialPorts };
  }

  /** Adds or updates a reader that has no driver in the reader host. */
  show(reader: Reader): void {
    this.#driverless.set(reader.id, reader);
    this.#emit('readers', this.state);
  }

  tap(readerId: string, reading: Reading): void {
    const tap = this.#interpret(readerId, reading, new Date().toISOString());
    this.#emit('tap', tap);
    this.#emit('readers', this.state);
  }

  typed(text: string): void {
    this.#driverless.set(keyboardReaderId, keyboardReader);
    this.tap(keyboardReaderId, { text });
  }

  /** The last person's badge number is not for whoever comes next. */
  forgetTaps(): void {
    this.#lastTaps.clear();
    this.#emit('readers', this.state);
  }

  listPorts(isOn: boolean): void {
    if (isOn === this.#listsPorts) return;
    this.#listsPorts = isOn;
    this.#configureHost();
  }

  saveProfile(readerId: string, profile: ReaderProfile): void {
    this.#profiles = { ...this.#profiles, [readerId]: profile };
    this.#preferences.set('readerProfiles', this.#profiles);
    const last = this.#lastTaps.get(readerId);
    if (last) this.#interpret(readerId, last.reading, last.at);
    this.#emit('readers', this.state);
  }

  addSerialReader(reader: SerialReader): void {
    this.#saveSerialReaders([...this.#serialReadersBut(serialReaderId(reader.path)), reader]);
  }

  removeSerialReader(readerId: string): void {
    this.#saveSerialReaders(this.#serialReadersBut(readerId));
  }

  #serialReadersBut(readerId: string): SerialReader[] {
    return (this.#preferences.get('serialReaders') ?? []).filter(
      ({ path }) => serialReaderId(path) !== readerId,
    );
  }

  #saveSerialReaders(readers: SerialReader[]): void {
    this.#preferences.set('serialReaders', readers);
    this.#configureHost();
  }

  #configureHost(): void {
    this.#host.send({
      kind: 'configure',
      listsPorts: this.#listsPorts,
      serialReaders: this.#preferences.get('serialReaders') ?? [],
    });
  }

  #profileOf(readerId: string): ReaderProfile {
    return this.#profiles[readerId] ?? defaultProfile;
  }

  #interpret(readerId: string, reading: Reading, at: string): Tap {
    const profile = this.#profileOf(readerId);
    const tap: Tap = {
      ...interpret(reading, profile),
      readerId,
      reading,
      format: profile.format,
      at,
    };
    this.#lastTaps.set(readerId, tap);
    return tap;
  }

  #heed(message: FromReaderHost): void {
    if (message.kind === 'read') this.tap(message.readerId, message.reading);
    else if (message.kind === 'status') this.#setStatus(message);
    else {
      this.#missedHeartbeats = 0;
      this.#host.markHealthy();
    }
  }

  #setStatus(status: Omit<HostStatus, 'kind'>): void {
    this.#status = status;
    this.#emit('readers', this.state);
  }
}
