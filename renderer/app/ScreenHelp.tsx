import { atom, useAtom } from 'jotai';
import { useEffect, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { paths } from '#contract/platform/core';
import { t, useShortcut, type PageRoute } from '#renderer/core';
import { Button } from '#renderer/ui';
import { helpFor } from './compose.ts';
import { Manual } from './manual/index.ts';

export const isHelpOpenAtom = atom(false);

export function ScreenHelp({ page }: { page: PageRoute | undefined }): ReactNode {
  const [isOpen, setOpen] = useAtom(isHelpOpenAtom);
  const navigate = useNavigate();
  const { pathname } = useLocation();
  useShortcut('F1', () => setOpen(true));
  // A tap, a lock or a sign-out takes the screen away, and its help goes with it.
  useEffect(() => () => setOpen(false), [pathname, setOpen]);

  const openShortcuts = (): void => {
    setOpen(false);
    void navigate(paths.help);
  };
  return (
    isOpen && (
      <Manual start={helpFor(page)} onClose={() => setOpen(false)}>
        <Button variant="quiet" onPress={openShortcuts}>
          {t('help.title')}
        </Button>
      </Manual>
    )
  );
}
