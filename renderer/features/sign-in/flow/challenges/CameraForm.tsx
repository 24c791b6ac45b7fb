import type { ReactNode } from 'react';
import { GuidedCapture } from '#renderer/features/platform/capture';
import type { ChallengeProps } from './asking.ts';

export default function CameraForm({
  challenge: { factor },
  asking,
  children,
}: ChallengeProps): ReactNode {
  return (
    <GuidedCapture
      ask={async () => ({ promptId: (await asking.prompt(factor)).promptId })}
      onDone={(_, { promptId }) => asking.answer(factor, promptId)}
    >
      {children}
    </GuidedCapture>
  );
}
