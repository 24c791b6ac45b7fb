import { Grid3x3, IdCard, KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import type { Badge } from '#contract/methods/badges';
import { companies } from '#contract/platform/companies';
import { paths } from '#contract/platform/core';
import { factors } from '#contract/sign-in/factors';
import { selfService } from '#contract/support/self-service';
import { t, useOperation, useOperator, useWrite } from '#renderer/core';
import { NewPinFields, newPinProblems } from '#renderer/features/sign-in/factors';
import {
  Button,
  Card,
  ConfirmDialog,
  FormDialog,
  Item,
  ItemList,
  Loaded,
  notify,
  TextField,
  useForm,
} from '#renderer/ui';

interface PinDialogProps {
  pinLength: number;
  /** A prescriber's PIN goes on signing only if they give the old one. */
  asksCurrent: boolean;
  onClose: () => void;
}

function PinDialog({ pinLength, asksCurrent, onClose }: PinDialogProps): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { currentPin: '', newPin: '', pinAgain: '' },
    check: (values) => newPinProblems(values, pinLength),
    async submit({ newPin, currentPin }) {
      await write(selfService.setPin, { newPin, currentPin: currentPin || undefined });
      notify('good', t('own.pinSaved'));
      onClose();
    },
  });
  return (
    <FormDialog title={t('factors.choose.pin')} form={form} onClose={onClose} isWide>
      {asksCurrent && (
        <TextField
          {...form.field('currentPin')}
          label={t('own.currentPin')}
          hint={t('own.currentPinHint')}
          type="password"
          autoFocus
        />
      )}
      <NewPinFields form={form} pinLength={pinLength} autoFocus={!asksCurrent} />
    </FormDialog>
  );
}

function BadgeItem({ badge: { badgeId, number } }: { badge: Badge }): ReactNode {
  const write = useWrite();
  const [isAsking, setAsking] = useState(false);
  return (
    <Item icon={IdCard} title={t('factors.names.badge')} note={number}>
      <Button isSmall onPress={() => setAsking(true)}>
        {t('own.badgeLost')}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={t('own.badgeLostTitle', { number })}
          action={t('own.badgeLost')}
          isDanger
          onClose={() => setAsking(false)}
          onConfirm={() => write(selfService.reportBadgeLost, { badgeId })}
        >
          {t('own.badgeLostBody')}
        </ConfirmDialog>
      )}
    </Item>
  );
}

export function OwnSecrets(): ReactNode {
  const navigate = useNavigate();
  const { mayEnrol, user, isPrescriber } = useOperator();
  const keeper = user.source?.keepsPasswords && user.source;
  const mine = useOperation(factors.mine, {});
  const pinLength = useOperation(companies.settings, {}).data?.pinLength;
  const badges = useOperation(selfService.badges, {}).data?.rows.filter(
    ({ status }) => status !== 'lost' && status !== 'expired',
  );
  const [isSettingPin, setSettingPin] = useState(false);

  const has = (name: string): boolean =>
    mine.data?.rows.some(({ factor, enrolled }) => factor === name && enrolled) ?? false;
  const noteOn = (name: string): string => t(has(name) ? 'factors.isSet' : 'factors.notSet');
  return (
    <Card title={t('own.secrets')} isFlush>
      <Loaded query={mine}>
        {() => (
          <ItemList>
            <Item
              icon={KeyRound}
              title={t('factors.names.password')}
              note={keeper ? t('factors.keptBy', keeper) : noteOn('password')}
            >
              {has('password') && !keeper && (
                <Button isSmall onPress={() => void navigate(paths.changePassword)}>
                  {t('password.change')}
                </Button>
              )}
            </Item>
            <Item icon={Grid3x3} title={t('factors.names.pin')} note={noteOn('pin')}>
              {(has('pin') || mayEnrol) && (
                <Button isSmall onPress={() => setSettingPin(true)}>
                  {t(has('pin') ? 'own.changePin' : 'own.setPin')}
                </Button>
              )}
            </Item>
            {badges?.map((badge) => (
              <BadgeItem key={badge.badgeId} badge={badge} />
            ))}
            {badges?.length === 0 && (
              <Item icon={IdCard} title={t('factors.names.badge')} note={t('factors.notSet')}>
                {mayEnrol && (
                  <Button isSmall onPress={() => void navigate(paths.ownBadge)}>
                    {t('own.enrolBadge')}
                  </Button>
                )}
              </Item>
            )}
          </ItemList>
        )}
      </Loaded>
      {isSettingPin && pinLength && (
        <PinDialog
          pinLength={pinLength}
          asksCurrent={isPrescriber && has('pin')}
          onClose={() => setSettingPin(false)}
        />
      )}
    </Card>
  );
}
