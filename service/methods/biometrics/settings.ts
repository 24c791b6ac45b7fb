import { biometrics } from '#contract/methods/biometrics';
import type { BiometricKind } from '#contract/platform/capture';
import { defaultSettings, type Settings } from '#contract/platform/companies';
import { invalidFields, message, refusal } from '#contract/platform/core';
import { readSettings, saveSettings } from '#service/platform/companies';
import { handle, type Handler, type ReadContext, type WriteContext } from '#service/platform/core';

export async function isKindOn(context: ReadContext, kind: BiometricKind): Promise<boolean> {
  const { isFaceEnabled, isPalmEnabled } = await readSettings(context);
  return kind === 'face' ? isFaceEnabled : isPalmEnabled;
}

export async function refuseIfOff(context: ReadContext, kind: BiometricKind): Promise<void> {
  if (!(await isKindOn(context, kind))) throw refusal('biometricOff');
}

async function save(change: Partial<Settings>, context: WriteContext): Promise<Settings> {
  const saved = await saveSettings(change, context);
  if (saved.enableFaceVerify && !saved.isFaceEnabled) {
    const field = change.enableFaceVerify ? 'enableFaceVerify' : 'isFaceEnabled';
    throw invalidFields({ [field]: message('fields', 'faceVerifyNeedsFace') });
  }
  return saved;
}

export const settingsHandlers: Handler[] = [
  handle(biometrics.settings, (_, context) => readSettings(context)),
  handle(biometrics.saveFaceVerification, save),
  handle(biometrics.saveSettings, ({ isReset, ...change }, context) => {
    const defaults = biometrics.settings.output.parse(defaultSettings);
    return save({ ...(isReset && defaults), ...change }, context);
  }),
];
