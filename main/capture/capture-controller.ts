import { app } from 'electron';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { BegunCapture, CaptureRequest } from '#contract/hosting/desktop';
import {
  biometrics,
  type CaptureChallenge,
  type CaptureOutcome,
} from '#contract/methods/biometrics';
import {
  kindOf,
  type BiometricKind,
  type CaptureProgress,
  type Frame,
} from '#contract/platform/capture';
import { refusal } from '#contract/platform/core';
import { factorTraits } from '#contract/sign-in/factors';
import type { OperatorSession } from '../operator-session.ts';
import type { Gateway } from '../service/gateway.ts';
import { CaptureService } from './capture-service.ts';
import { cameraTrust } from './file-camera.ts';

interface Connection {
  gateway: Gateway;
  operator: OperatorSession;
}

interface OpenCapture {
  captureId: number;
  challenge: CaptureChallenge;
  isEnrolment: boolean;
  isBusy: boolean;
}

function trustInCamera(): ReturnType<typeof cameraTrust> {
  return cameraTrust({
    isPackaged: app.isPackaged,
    hasSwitch: (name) => app.commandLine.hasSwitch(name),
    manifest: () =>
      JSON.parse(readFileSync(path.join(app.getAppPath(), 'package.json'), 'utf8')) as object,
  });
}

/**
 * Runs one capture at a time, between the identity service's challenge and its answer. Frames come
 * from the window, and samples go from here to the service without passing through it.
 */
export class CaptureController {
  readonly #service: CaptureService;
  #open: OpenCapture | undefined;
  #lastId = 0;

  constructor(profileFolder: string) {
    this.#service = new CaptureService(profileFolder);
  }

  get needsCamera(): boolean {
    return this.#open !== undefined;
  }

  checkConnection(kind: BiometricKind): Promise<{ engine: string }> {
    return this.#service.call('checkConnection', kind);
  }

  async begin({ gateway, operator }: Connection, request: CaptureRequest): Promise<BegunCapture> {
    const trust = trustInCamera();
    if (trust === 'refused') throw refusal('fileCameraRefused');
    this.abandon();
    const captureId = this.#lastId;
    const isEnrolment = 'flowId' in request;
    const challenge = await (isEnrolment
      ? operator.call(biometrics.challengeEnrolment, request)
      : gateway.call(biometrics.challengePrompt, request));
    if (captureId !== this.#lastId) throw refusal('captureExpired');

    this.#open = { captureId, challenge, isEnrolment, isBusy: false };
    const { parts, samples, turns, displayName, askedBy } = challenge;
    // The camera opens while the models load. If they fail to, the first frame says so.
    this.#service.call('begin', { parts, samples, turns }).catch(() => undefined);
    return { captureId, parts, displayName, askedBy, isSimulated: trust === 'simulated' };
  }

  /** Null for a frame that came while another was being looked at, and was dropped. */
  async check(
    call: 'checkFrame' | 'checkLiveness',
    { captureId, frame }: { captureId: number; frame: Frame },
  ): Promise<CaptureProgress | null> {
    const open = this.#current(captureId);
    if (open.isBusy) return null;
    if (!this.#service.isRunning) throw refusal('captureCrashed');
    open.isBusy = true;
    return this.#service.call(call, frame).finally(() => (open.isBusy = false));
  }

  async end(
    { gateway, operator }: Connection,
    { captureId, camera }: { captureId: number; camera: string },
  ): Promise<{ outcome: CaptureOutcome }> {
    const { challenge, isEnrolment } = this.#current(captureId);
    this.#open = undefined;
    const result = await this.#service.call('end', null);
    if (!result) throw refusal('captureCrashed');

    const { challengeId, processType } = challenge;
    const samples = result.samples.map((sample) => Buffer.from(sample).toString('base64'));
    const answer = { challengeId, deviceData: { ...result, samples, camera } };
    if (!isEnrolment) return gateway.call(biometrics.answerPrompt, answer);
    const authenticationId = factorTraits[kindOf(result.part)].code;
    return operator.call(biometrics.process, { ...answer, authenticationId, processType });
  }

  /** With no id, whichever is open or being begun. */
  abandon(captureId = this.#lastId): void {
    if (captureId !== this.#lastId) return;
    this.#lastId += 1;
    if (this.#open && this.#service.isRunning)
      this.#service.call('end', null).catch(() => undefined);
    this.#open = undefined;
  }

  stop(): Promise<void> {
    this.#open = undefined;
    return this.#service.stop();
  }

  #current(captureId: number): OpenCapture {
    if (this.#open?.captureId !== captureId) throw refusal('captureExpired');
    return this.#open;
  }
}
