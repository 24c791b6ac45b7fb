import type { ReactNode } from 'react';
import { message } from '../../../contract/core/index.ts';
import { t } from '../../core/index.ts';
import { Card, Page } from '../../ui/index.ts';
import { AnswerByNumber } from './AnswerByNumber.tsx';

export function FaceVerificationPage(): ReactNode {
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
