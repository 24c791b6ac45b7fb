import type { ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { t } from '#renderer/core';
import { Card, Page } from '#renderer/ui';
import { AnswerByNumber } from './AnswerByNumber.tsx';

export default function FaceVerificationPage(): ReactNode {
  return (
    <Page
      title={message('menu', 'faceVerification')}
      summary={t('biometrics.faceVerification')}
      isNarrow
    >
      <Card>
        <AnswerByNumber />
      </Card>
    </Page>
  );
}
