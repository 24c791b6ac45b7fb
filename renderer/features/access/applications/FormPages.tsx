import type { ReactNode } from 'react';
import { Navigate, useParams, useSearchParams } from 'react-router-dom';
import { applicationKind, applications } from '#contract/access/applications';
import { useOperation } from '#renderer/core';
import { Loaded } from '#renderer/ui';
import type { Kinds } from './kind.ts';
import { chooseKindPath } from './path.ts';

export function AddApplicationPage({ kinds }: { kinds: Kinds }): ReactNode {
  const kind = applicationKind.safeParse(useParams().kind).data;
  const wanted = useSearchParams()[0].get('template');
  if (!kind) return <Navigate to={chooseKindPath} replace />;
  const { Form, templates } = kinds[kind];
  return <Form key={wanted} template={templates?.find(({ name }) => name === wanted)} />;
}

export function EditApplicationPage({ kinds }: { kinds: Kinds }): ReactNode {
  const { id: applicationId = '' } = useParams();
  return (
    <Loaded query={useOperation(applications.get, { applicationId }, { isKept: false })}>
      {(application) => {
        const { Form } = kinds[application.kind];
        return <Form key={applicationId} application={application} />;
      }}
    </Loaded>
  );
}
