import { Download } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import type { InputOf, Operation } from '#contract/platform/core';
import { exportFormat, exportReport, tableExports } from '#contract/platform/exports';
import type { Job, StoredFile } from '#contract/platform/jobs';
import { t, useCall, useJob, useMay } from '#renderer/core';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { Menu } from './Menu.tsx';
import { notify, notifyFailure } from './Notices.tsx';
import { JobProgress, useCancel } from './Progress.tsx';

/** Returns the function that asks where to put a file of the service's, and says how that went. */
export function useSaveFile(): (file: StoredFile) => Promise<void> {
  const call = useCall();
  return (file) =>
    call(desktop.saveFile, file).then((path) => {
      if (path) notify('good', t('exports.saved', { path }));
    }, notifyFailure);
}

function ExportDialog({ started, onClose }: { started: Job; onClose: () => void }): ReactNode {
  const job = useJob(started);
  const save = useSaveFile();
  const finish = useEffectEvent(() => {
    if (job.failure) notify('caution', job.failure.message);
    if (job.state === 'done') void save(exportReport.parse(job.report).file);
    onClose();
  });
  useEffect(() => {
    if (job.state !== 'running') finish();
  }, [job.state]);

  return (
    <Dialog title={t('exports.title')} onClose={useCancel(job)}>
      <JobProgress job={job} label={t('exports.writing')} />
    </Dialog>
  );
}

/** Exports every row that a list gives for this filter, and not only the page in view. */
export function ExportMenu<List extends Operation>({
  list,
  filter,
  isSmall = false,
}: {
  list: List;
  filter: InputOf<List>;
  isSmall?: boolean;
}): ReactNode {
  const call = useCall();
  const [job, setJob] = useState<Job | null>(null);
  if (!useMay()(tableExports.start)) return null;

  const actions = exportFormat.options.map((format) => ({
    label: t(`exports.formats.${format}`),
    run: () =>
      void call(tableExports.start, { list: list.name, filter, format }).then(
        setJob,
        notifyFailure,
      ),
  }));
  return (
    <>
      <Menu
        trigger={
          <Button icon={Download} isSmall={isSmall}>
            {t('exports.title')}
          </Button>
        }
        groups={[{ actions }]}
      />
      {job && <ExportDialog started={job} onClose={() => setJob(null)} />}
    </>
  );
}
