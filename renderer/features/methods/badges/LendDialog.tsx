import { useState, type ReactNode } from 'react';
import { longestLoanDays } from '#contract/methods/badges';
import type { User } from '#contract/people/users';
import { message } from '#contract/platform/core';
import { t } from '#renderer/core';
import { FormDialog, TextField, useForm, type Closable } from '#renderer/ui';
import { EnrolDialog } from './EnrolDialog.tsx';

const hourMs = 3_600_000;
const longShiftHours = 12;

/** The next full hour after a long shift, in the form of a `datetime-local` input. */
function endOfShift(): string {
  const end = new Date(Date.now() + (longShiftHours + 1) * hourMs);
  return `${new Date(end.getTime() - end.getTimezoneOffset() * 60_000).toISOString().slice(0, 13)}:00`;
}

function problemWithEnd(localTime: string): string | undefined {
  const fromNow = new Date(localTime).getTime() - Date.now();
  return fromNow > 0 && fromNow <= longestLoanDays * 24 * hourMs
    ? undefined
    : message('fields', 'loanEnd', { days: longestLoanDays });
}

export function LendDialog({ user, onClose }: Closable<{ user: User }>): ReactNode {
  const [suggested] = useState(endOfShift);
  const [expiresAt, setExpiresAt] = useState<string>();
  const form = useForm({
    initial: { until: suggested },
    check: ({ until }) => ({ until: problemWithEnd(until) }),
    submit: ({ until }) => Promise.resolve(setExpiresAt(new Date(until).toISOString())),
  });

  if (expiresAt) return <EnrolDialog user={user} expiresAt={expiresAt} onClose={onClose} />;
  return (
    <FormDialog
      title={t('badges.enrol.titles.lend', { name: user.fullName })}
      form={form}
      action={t('common.continue')}
      onClose={onClose}
    >
      <TextField
        {...form.field('until')}
        label={t('badges.lend.until')}
        hint={t('badges.lend.hint')}
        type="datetime-local"
        autoFocus
      />
    </FormDialog>
  );
}
